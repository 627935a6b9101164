import { basename } from 'node:path';
import { openWorkspace, type Workspace } from '../../adapters/workspace/workspace.ts';
import { InputError } from '../../domain/errors.ts';

/** The repositories that one server offers. A call can name no other. */
export interface Workspaces {
  ids: string[];
  get(id: string | undefined): Workspace;
}

export async function openWorkspaces(dirs: string[]): Promise<Workspaces> {
  const opened = await Promise.all((dirs.length > 0 ? dirs : ['.']).map(openWorkspace));
  const byPath = new Map(opened.map((workspace) => [workspace.name, workspace]));
  const paths = [...byPath.keys()];
  const idOf = (path: string) =>
    paths.some((other) => other !== path && basename(other) === basename(path)) ? path : basename(path);
  const ids = paths.map(idOf);
  const known = new Map(
    opened.flatMap((workspace, index) => [dirs[index] ?? '.', workspace.name].map((key) => [key, workspace] as const)),
  );
  for (const [path, workspace] of byPath) known.set(idOf(path), workspace);
  return {
    ids,
    get(id) {
      const workspace = id ? known.get(id) : ids.length === 1 ? opened[0] : undefined;
      if (workspace) return workspace;
      const cause = id
        ? `${JSON.stringify(id)} is not a repository of this server`
        : 'This server has several repositories';
      throw new InputError(`${cause}. Set repository_id to one of: ${ids.join(', ')}.`);
    },
  };
}
