import type { GitCache } from '../../adapters/git/git-cache.ts';
import type { CommitRange } from '../../adapters/git/repository.ts';
import { signalsNeeded } from '../../analysis/signals.ts';
import { CHECK_NAME } from '../../domain/check.ts';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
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

/** Fetches the two commits and judges them. */
export async function judgePull(
  analyser: Analyser & { gitCache: GitCache },
  { api, pull }: { api: RepositoryApi; pull: PullRequest },
  range: CommitRange,
  asked: Parameters<typeof judgeChange>[3],
): Promise<Judged> {
  const { name, cloneUrl } = pull.repository;
  const remote = { name, cloneUrl, authorization: await api.gitAuthorization() };
  return analyser.gitCache.withCommits(remote, range, pull.number, (repository) =>
    judgeChange(analyser, repository, range, asked),
  );
}
