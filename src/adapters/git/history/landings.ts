import { InputError } from '../../../domain/errors.ts';
import type { CommitRange, Repository } from '../repository.ts';
import { askGit } from '../run/ask-git.ts';
import { runGit } from '../run/spawn-git.ts';
import { emptyTreeFor } from '../run/trees.ts';
import { type Commit, listCommits } from './commits.ts';

/** One step of a branch: a commit, or a merge with all that it brought. */
export interface Landing {
  commit: Commit;
  /** From its first parent to itself, so a merge's includes how its conflicts were resolved. */
  range: CommitRange;
  /** For a merge, the steps of the branch that it merged, oldest first. */
  merged: Landing[];
}

export const MOST_COMMITS = 50_000;

export const isMerge = ({ commit }: Landing): boolean => commit.parents.length > 1;

/** The landing and all within it, oldest first. */
export const landingsWithin = (landing: Landing): Landing[] => [...landing.merged.flatMap(landingsWithin), landing];

/** Takes the commits of a branch out of `unplaced`. Each then belongs to the oldest merge that reaches it. */
function branchEndingAt(tip: string, unplaced: Map<string, Commit>): Landing[] {
  const chain: Commit[] = [];
  for (let commit = unplaced.get(tip); commit; commit = unplaced.get(commit.parents[0] ?? '')) {
    unplaced.delete(commit.sha);
    chain.push(commit);
  }
  return chain.reverse().map((commit) => ({
    commit,
    range: { baseSha: commit.parents[0] ?? emptyTreeFor(commit.sha), headSha: commit.sha },
    merged: commit.parents.slice(1).flatMap((parent) => branchEndingAt(parent, unplaced)),
  }));
}

/** The steps that lead to `tip`, oldest first. `cut` says that older ones lie past a shallow clone's edge or the limit. */
export async function readLandings(
  repository: Repository,
  tip: string,
  since: string | null,
): Promise<{ landings: Landing[]; cut: 'shallow' | 'limit' | null }> {
  const [commits, shallow] = await Promise.all([
    listCommits(repository, [`--max-count=${MOST_COMMITS + 1}`, tip, ...(since ? [`^${since}`] : [])]),
    askGit(repository, ['rev-parse', '--is-shallow-repository']),
  ]);
  // At the edge of a shallow clone a commit seems to add every file.
  const whole = shallow === 'true' ? commits.filter(({ parents }) => parents.length > 0) : commits;
  const landings = branchEndingAt(tip, new Map(whole.map((commit) => [commit.sha, commit])));
  if (whole.length < commits.length) return { landings, cut: 'shallow' };
  return { landings, cut: commits.length > MOST_COMMITS ? 'limit' : null };
}

/** Like `readLandings`, for a range of which no commit may be missed. */
export async function readWholeRange(repository: Repository, tip: string, since: string | null): Promise<Landing[]> {
  const { landings, cut } = await readLandings(repository, tip, since);
  if (cut === 'shallow')
    throw new InputError(
      'This shallow clone lacks commits that the trace needs. Run `git fetch --unshallow`, or check out with fetch-depth: 0.',
    );
  if (cut)
    throw new InputError(`There are more than ${MOST_COMMITS} commits to trace. Name a later start with --from.`);
  return landings;
}

/** The steps of `tip`'s own branch that change any of these files or folders. */
export async function stepsChanging(repository: Repository, tip: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = [tip, '--', ...paths.map((path) => `:(top,literal)${path}`), ''].join('\n');
  const output = await runGit(repository, ['rev-list', '--first-parent', '--stdin'], { input });
  return new Set(output.toString().split('\n'));
}
