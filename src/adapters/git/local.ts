import { realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { InputError } from '../../domain/errors.ts';
import { defaultBranch } from './default-branch.ts';
import type { CommitRange, Repository } from './repository.ts';
import { commitOf } from './resolve-commit.ts';
import { askGit } from './run/ask-git.ts';
import { userEnvironment } from './run/environment.ts';
import { GitError } from './run/git-error.ts';

export type { CommitRange, Repository } from './repository.ts';
export { snapshotWorkTree } from './snapshot.ts';

const KEPT_PATHS = 200_000;

function folderAt(dir: string): string {
  try {
    if (statSync(dir).isDirectory()) return realpathSync(dir);
  } catch {
    // Absent and unreadable folders get the same advice.
  }
  throw new InputError(`${dir} is not a folder that can be read. Point --repo at a git repository.`);
}

/** Opens a work tree, a folder within one, or a bare repository. Nothing ever writes to it. */
export async function openLocalRepository(dir: string): Promise<Repository> {
  const folder = folderAt(dir);
  const env = userEnvironment();
  const question = ['rev-parse', '--absolute-git-dir', '--is-inside-work-tree', '--show-cdup'];
  const answer = await askGit({ gitDir: folder, env }, question).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    if (error.stderr.includes('safe.directory'))
      throw new InputError(`${dir} belongs to another user. If you trust it, add it to git's safe.directory setting.`);
    if (error.stderr.includes('not a git repository'))
      throw new InputError(`${dir} is not a git repository. Run this inside one, or point --repo at one.`);
    throw new InputError(`Cannot open ${dir}: ${error.message}. Check that \`git status\` works there.`);
  });
  const [gitDir = '', inWorkTree, up = ''] = (answer ?? '').split('\n');
  const root = inWorkTree === 'true' ? resolve(folder, up) : null;
  const listings: Repository['listings'] = new LRUCache({
    max: 8,
    maxSize: KEPT_PATHS,
    sizeCalculation: ({ size }) => size + 1,
  });
  return { name: root ?? gitDir, root, gitDir, env: { ...env, GIT_DIR: gitDir }, scratch: tmpdir(), listings };
}

/** What `head` (default HEAD) adds since its merge base with `base` (default: the default branch). */
export async function resolveRange(
  repository: Repository,
  refs: { base?: string | undefined; head?: string | undefined } = {},
): Promise<CommitRange> {
  const head = refs.head ?? 'HEAD';
  const headSha = await commitOf(repository, head);
  const base = refs.base ?? (await defaultBranch(repository));
  const baseTip = refs.base === undefined ? base : await commitOf(repository, base);
  const baseSha = await askGit(repository, ['merge-base', baseTip, headSha]);
  if (baseSha) return { baseSha, headSha };
  if ((await askGit(repository, ['rev-parse', '--is-shallow-repository'])) === 'true')
    throw new InputError(
      `This shallow clone does not reach the merge base of ${base} and ${head}. Run \`git fetch --unshallow\`, or check out with fetch-depth: 0.`,
    );
  throw new InputError(`${base} and ${head} share no history. Name the branch that the work started from with --base.`);
}
