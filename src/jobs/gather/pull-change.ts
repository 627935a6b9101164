import type { GitCache } from '../../adapters/git/git-cache.ts';
import { pullFilesIn } from '../../adapters/git/pull-files.ts';
import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { signalsNeeded } from '../../analysis/signals.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import type { BranchComparison, PullRequest, RepositoryApi } from '../../domain/forge.ts';
import type { PullFiles } from '../../domain/tracker.ts';
import type { Signals, TicketToVerify } from '../../domain/verdict.ts';
import type { Analyser } from '../analyser.ts';
import type { LinkedTicket } from '../facts.ts';
import { type Judged, judgeChange } from './judge-change.ts';

/** With no ticket to hold it against, a change is not even fetched. */
export const NOTHING_JUDGED: Judged = {
  change: { filesHash: '', unread: [], files: [] },
  findings: { tickets: [], unexplained: [], recommendations: [] },
  degraded: false,
};

export function toVerify(tickets: readonly LinkedTicket[]): TicketToVerify[] {
  return tickets.flatMap(({ ticket, criteria }) => (ticket ? [{ ...ticket, criteria }] : []));
}

/** CI and reviews, each only if a criterion depends on it. */
export async function gatherSignals(
  api: RepositoryApi,
  pull: PullRequest,
  tickets: readonly TicketToVerify[],
): Promise<Signals> {
  const needs = signalsNeeded(tickets.flatMap(({ criteria }) => criteria));
  const [ci, reviews] = await Promise.all([
    needs.ci ? api.ciRuns(pull.headSha, CHECK_NAME) : null,
    needs.reviews ? api.reviews(pull) : null,
  ]);
  return { ci, reviews };
}

interface PullOnForge {
  api: RepositoryApi;
  pull: PullRequest;
}

async function withCommits<T>(
  gitCache: GitCache,
  { api, pull }: PullOnForge,
  range: CommitRange,
  use: (repository: Repository) => Promise<T>,
): Promise<T> {
  const { name, cloneUrl } = pull.repository;
  return gitCache.withCommits({ name, cloneUrl, authorization: await api.gitAuthorization() }, range, pull.number, use);
}

/** GitHub answers what it can, so that a pull request with no spec is not fetched to look for one. */
export function filesOfPull(
  gitCache: GitCache,
  target: PullOnForge,
  { mergeBase, paths }: BranchComparison,
  specPatterns: readonly string[],
): PullFiles {
  const range = { baseSha: mergeBase, headSha: target.pull.headSha };
  const fetched = pullFilesIn((use) => withCommits(gitCache, target, range, use), range, specPatterns);
  return {
    ...fetched,
    changed: async () => paths ?? fetched.changed(),
    topLevel: () => target.api.topLevel(mergeBase),
  };
}

/** Fetches the two commits and judges them. */
export function judgePull(
  analyser: Analyser & { gitCache: GitCache },
  target: PullOnForge,
  range: CommitRange,
  asked: Parameters<typeof judgeChange>[3],
): Promise<Judged> {
  return withCommits(analyser.gitCache, target, range, (repository) => judgeChange(analyser, repository, range, asked));
}
