import { mergedSinceReopening } from '../../analysis/policy/earlier-pulls.ts';
import { parseReference, sameName } from '../../domain/reference.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Services } from '../services.ts';
import { othersOf } from '../ticket/basis.ts';
import type { LinkedTicket } from './linked-tickets.ts';
import type { PullView } from './read-pull.ts';

export interface TicketInContext extends LinkedTicket {
  others: Standing[];
  /** The merged ones among them whose evidence carries over. */
  earlier: Standing[];
}

/** Within one repository the merge must be in this pull request's base, so a backport stands on its own. */
async function isBehind({ api, pull }: PullView, { key, merge }: Standing): Promise<boolean> {
  if (!sameName(parseReference(key)?.repository ?? '', pull.repository.name)) return true;
  return merge !== null && api.contains(pull.state === 'open' ? pull.baseRef : pull.baseSha, merge.sha);
}

export function withOtherPulls(
  { state }: Services,
  view: PullView,
  tickets: readonly LinkedTicket[],
): Promise<TicketInContext[]> {
  return Promise.all(
    tickets.map(async (linked) => {
      const { ticket } = linked;
      const others = ticket ? othersOf(await state.standings.list(linked.key), view.key) : [];
      const merged = others.filter((other) => ticket && mergedSinceReopening(other, ticket));
      const behind = await Promise.all(merged.map((other) => isBehind(view, other)));
      return { ...linked, others, earlier: merged.filter((_, index) => behind[index]) };
    }),
  );
}
