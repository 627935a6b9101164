import { mergedSinceReopening } from '../../analysis/policy/earlier-pulls.ts';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
import type { PullProgress } from '../../domain/pull-progress.ts';
import { parseReference, sameName } from '../../domain/reference.ts';
import type { State } from '../../state/state.ts';
import type { PullFacts, TicketWithPulls } from '../facts.ts';
import { othersOf } from '../ticket/ticket-seen.ts';

/** Within one repository the merge must be in this pull request's base, so a backport stands on its own. */
async function isBehind(api: RepositoryApi, pull: PullRequest, { key, merge }: PullProgress): Promise<boolean> {
  if (!sameName(parseReference(key)?.repository ?? '', pull.repository.name)) return true;
  return merge !== null && api.contains(pull.state === 'open' ? pull.baseRef : pull.baseSha, merge.sha);
}

export function gatherOtherPulls(
  progress: State['progress'],
  api: RepositoryApi,
  { key, pull, linked }: PullFacts,
): Promise<TicketWithPulls[]> {
  return Promise.all(
    linked.tickets.map(async (one) => {
      const { ticket } = one;
      const all = ticket ? await progress.list(one.key) : [];
      const others = othersOf(all, key);
      const merged = others.filter((other) => ticket && mergedSinceReopening(other, ticket));
      const behind = await Promise.all(merged.map((other) => isBehind(api, pull, other)));
      const before = all.find((pull) => pull.key === key);
      return { ...one, before, others, earlier: merged.filter((_, index) => behind[index]) };
    }),
  );
}

/** Whether the pull request's merge has been recorded already. What merged is judged once. */
export async function isMergeRecorded(
  progress: State['progress'],
  { key, memory }: PullFacts,
  tickets: readonly string[],
): Promise<boolean> {
  if (memory.checkedSha !== null) return false;
  const all = (await Promise.all(tickets.map((ticket) => progress.list(ticket)))).flat();
  return all.some((one) => one.key === key && one.state === 'merged');
}
