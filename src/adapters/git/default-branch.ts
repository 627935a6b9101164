import { InputError } from '../../domain/errors.ts';
import type { Repository } from './repository.ts';
import { askGit, readGit } from './run/ask-git.ts';
import { streamBlobs } from './run/blobs.ts';
import { isFile, listPath } from './run/trees.ts';

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];

/** The full name of the default branch's ref, if there is one. Git records it only for a clone or a bare repository. */
export async function findDefaultBranch(repository: Repository): Promise<string | null> {
  const format = '--format=%(refname) %(symref) %(HEAD)';
  const listing = await readGit(repository, ['for-each-ref', format, 'refs/heads', 'refs/remotes']);
  const rows = listing.split('\n').map((line) => line.split(' '));
  const targets = new Map(rows.map(([name = '', target]) => [name, target || name]));
  const branches = [...targets.keys()].filter((name) => name.startsWith('refs/heads/'));
  const remoteHeads = [...targets.keys()].filter((name) => /^refs\/remotes\/[^/]+\/HEAD$/.test(name));
  const candidates = [
    repository.root === null ? rows.find((row) => row[2] === '*')?.[0] : undefined,
    'refs/remotes/origin/HEAD',
    ...remoteHeads,
    ...USUAL_NAMES.flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]),
    branches.length === 1 ? branches[0] : undefined,
  ];
  const found = candidates.map((name) => name && targets.get(name)).find(Boolean);
  if (found || branches.length === 0) return found ?? null;
  const configured = `refs/heads/${await askGit(repository, ['config', '--get', 'init.defaultBranch'])}`;
  return targets.has(configured) ? configured : null;
}

export async function defaultBranch(repository: Repository): Promise<string> {
  const found = await findDefaultBranch(repository);
  if (found) return found;
  throw new InputError(
    `Cannot tell the default branch of ${repository.name}. Name it with --base, or run \`git remote set-head origin --auto\`.`,
  );
}

/**
 * A reader of the files in one folder of the default branch. It gives null where there is no such regular file, or
 * no default branch, as in a detached CI checkout.
 */
export async function defaultBranchReader(
  repository: Repository,
  folder: string,
): Promise<(path: string) => Promise<Uint8Array | null>> {
  const branch = await findDefaultBranch(repository);
  const items = branch === null ? null : await listPath(repository, branch, folder);
  return async (path) => {
    const item = items?.get(path);
    if (isFile(item)) for await (const { bytes } of streamBlobs(repository, [item.id], Infinity)) return bytes;
    return null;
  };
}
