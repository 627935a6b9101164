import { defaultBranch } from './default-branch.ts';
import { type Commit, listCommits, messageOfCommit, squashedMessages, type Told, toldBy } from './history/commits.ts';
import type { CommitRange, Repository } from './repository.ts';
import { askGit } from './run/ask-git.ts';

export interface MergedPull extends Told {
  number: number;
  /** The git author of its last commit. */
  author: string;
  /** Its commits' messages, oldest first. */
  messages: string[];
  /** ISO 8601 in UTC. */
  mergedAt: string;
  range: CommitRange;
}

const PAGE = 500;
const MAX_COMMITS = 250;

async function pullOf(repository: Repository, commit: Commit): Promise<MergedPull | null> {
  const [first, second] = commit.parents;
  const { number, ...told } = toldBy(commit);
  if (!number || !first) return null;
  const pull = { ...told, number, mergedAt: commit.committedAt };
  if (!second) {
    const range = { baseSha: first, headSha: commit.sha };
    return { ...pull, author: commit.author, messages: squashedMessages(commit), range };
  }
  const [baseSha, commits] = await Promise.all([
    askGit(repository, ['merge-base', first, second]),
    listCommits(repository, [`--max-count=${MAX_COMMITS}`, `${first}..${second}`]),
  ]);
  // Without a merge base, as at the edge of a shallow clone, the merge itself shows what came in.
  const range = baseSha ? { baseSha, headSha: second } : { baseSha: first, headSha: commit.sha };
  const messages = commits.map(messageOfCommit).reverse();
  return { ...pull, author: commits[0]?.author ?? commit.author, messages, range };
}

/** The last pull requests merged or squashed into the default branch, newest first. Rebase merges leave no trace. */
export async function mergedPulls(repository: Repository, count: number): Promise<MergedPull[]> {
  const pulls = new Map<number, MergedPull>();
  let next: string | undefined = await defaultBranch(repository);
  while (next && pulls.size < count) {
    const page = await listCommits(repository, ['--first-parent', `--max-count=${PAGE}`, next]);
    for (const commit of page) {
      const pull = pulls.size < count ? await pullOf(repository, commit) : null;
      if (pull && !pulls.has(pull.number)) pulls.set(pull.number, pull);
    }
    next = page.at(-1)?.parents[0];
  }
  return [...pulls.values()];
}
