import { InputError } from '../../domain/errors.ts';
import type { Repository } from './repository.ts';
import { askGit, readGit } from './run/ask-git.ts';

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
