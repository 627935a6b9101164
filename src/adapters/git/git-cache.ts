import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { messageOf, ServiceError } from '../../domain/errors.ts';
import { openCommits, type WantedCommits } from './cache/open-commits.ts';
import { type Pruned, pruneStores } from './cache/prune.ts';
import type { Remote } from './cache/remote.ts';
import { currentGeneration, discard, enter, HEARTBEAT_MS, repositoryFolder, touch } from './cache/store.ts';
import type { CommitRange, Repository } from './repository.ts';
import { GitError } from './run/git-error.ts';

export type { Pruned, Remote };

type Use<T> = (repository: Repository) => Promise<T>;

export interface GitCache {
  /**
   * Lends a repository that holds both commits, and fetches their blobs on demand. `range.baseSha` is the merge
   * base. If git finds the cache damaged, `use` runs once more on a fresh copy, so it should only read.
   */
  withCommits<T>(remote: Remote, range: CommitRange, pullNumber: number, use: Use<T>): Promise<T>;
  /** Deletes a repository's code at once. A job that is using it fails with a transient error. */
  remove(name: string): Promise<void>;
  prune(options: { maxAgeDays: number }): Promise<Pruned>;
}

export interface GitCacheOptions {
  dir: string;
  maxMegabytes: number;
  /** For each fetch. */
  timeoutSeconds?: number;
}

const LAYOUT = 'v1';
const DAY_MS = 86_400_000;

async function inStore<T>(store: string, wanted: WantedCommits, use: Use<T>): Promise<T> {
  const job = enter(store);
  const heartbeat = setInterval(() => touch(job), HEARTBEAT_MS).unref();
  try {
    return await use(await openCommits(store, job, wanted));
  } catch (error) {
    if (existsSync(job)) throw error;
    throw new ServiceError('git', 'unavailable', `The copy of ${wanted.remote.name} was deleted while in use.`);
  } finally {
    clearInterval(heartbeat);
    // It holds a few files, and the thread pool would keep the verdict waiting longer.
    rmSync(job, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function healing<T>(folder: string, wanted: WantedCommits, use: Use<T>): Promise<T> {
  const generation = currentGeneration(folder);
  const store = join(folder, String(generation));
  const fresh = !existsSync(store);
  try {
    return await inStore(store, wanted, use);
  } catch (error) {
    if (fresh || !(error instanceof GitError || isFileError(error, store))) throw error;
    return inStore(join(folder, String(currentGeneration(folder, generation))), wanted, use);
  }
}

function isFileError(error: unknown, within: string): boolean {
  return (error as NodeJS.ErrnoException | null)?.path?.startsWith?.(within) ?? false;
}

/** Shallow, blobless copies of repositories. Any number of jobs and processes may share `dir`. */
export function createGitCache({ dir, maxMegabytes, timeoutSeconds = 120 }: GitCacheOptions): GitCache {
  const root = resolve(dir, LAYOUT);
  const onDisk = <T>(work: Promise<T>) =>
    work.catch((error: unknown) => {
      if (!isFileError(error, resolve(dir))) throw error;
      const advice = 'Check the free space and permissions of PR_AGENT_DATA_DIR';
      throw new ServiceError('storage', 'unavailable', `Cannot use the git cache (${messageOf(error)}). ${advice}.`);
    });
  return {
    async withCommits(remote, range, pullNumber, use) {
      if (![range.baseSha, range.headSha].every((sha) => /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(sha)))
        throw new ServiceError('git', 'bad-reply', `The commits asked of ${remote.name} are not full commit ids.`);
      return onDisk(healing(repositoryFolder(root, remote.name), { remote, range, pullNumber, timeoutSeconds }, use));
    },
    remove: (name) => onDisk(discard(root, repositoryFolder(root, name))),
    prune: ({ maxAgeDays }) => onDisk(pruneStores(root, maxMegabytes * 2 ** 20, maxAgeDays * DAY_MS)),
  };
}
