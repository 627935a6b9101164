import type { CommitRange, Repository } from './repository.ts';
import { askGit } from './run/ask-git.ts';

const MOST_COMMITS = 250;

export interface LocalBranch {
  /** `owner/repo`, from the address of the remote `origin`. */
  origin: string | null;
  /** Empty where the head is no branch. */
  branch: string;
  /** Oldest first, merges left out. */
  messages: string[];
}

/** The host and the `owner/repo` in the address of the remote `origin`. */
export async function readOrigin(repository: Repository): Promise<{ host: string; name: string } | null> {
  const address = await askGit(repository, ['config', '--get', 'remote.origin.url']);
  const [, inUrl, inShortForm, name] =
    /^(?:\w+:\/\/([^/]+)\/|([^/]+):)([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(address ?? '') ?? [];
  return name ? { host: (inUrl ?? inShortForm ?? '').replace(/^.*@/, ''), name } : null;
}

/** What a pull request for this range would tell about itself. */
export async function describeBranch(repository: Repository, range: CommitRange, head = 'HEAD'): Promise<LocalBranch> {
  const commits = [`--max-count=${MOST_COMMITS}`, '--no-merges', '--reverse', `${range.baseSha}..${range.headSha}`];
  const [origin, ref, log] = await Promise.all([
    readOrigin(repository),
    askGit(repository, ['rev-parse', '--verify', '--quiet', '--symbolic-full-name', '--end-of-options', head]),
    askGit(repository, ['rev-list', '--encoding=UTF-8', '--format=%x00%B%x00', ...commits, '--']),
  ]);
  return {
    origin: origin?.name ?? null,
    branch: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref ?? '')?.[1] ?? '',
    messages: (log ?? '').split('\0').flatMap((field, index) => (index % 2 === 1 ? field.trim() : [])),
  };
}
