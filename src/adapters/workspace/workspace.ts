import { realpathSync, statSync } from 'node:fs';
import { InputError } from '../../domain/errors.ts';
import { openLocalRepository, type Repository } from '../git/local.ts';

/** Where files are read from. A folder outside git has files, but no refs. */
export interface Workspace {
  /** The real path of the top folder, or of a bare repository. */
  name: string;
  /** Null for a bare repository. */
  root: string | null;
  /** Throws the reason where there is none. */
  repository(): Repository;
}

export async function openWorkspace(dir: string): Promise<Workspace> {
  try {
    const repository = await openLocalRepository(dir);
    return { name: repository.name, root: repository.root, repository: () => repository };
  } catch (error) {
    if (!(error instanceof InputError) || !isFolder(dir)) throw error;
    const root = realpathSync(dir);
    return {
      name: root,
      root,
      repository() {
        throw error;
      },
    };
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
