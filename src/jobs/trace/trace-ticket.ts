import { outcomeOf } from '../../domain/outcome.ts';
import type { TracedTicket } from '../../domain/trace.ts';
import type { Audience } from '../../domain/tracker.ts';
import { shownTo } from '../shown-ticket.ts';
import { asFailure, type Failure, type Named } from './find-ticket.ts';
import { type Judging, judgeWork } from './judge-work.ts';
import type { Work } from './link-work.ts';
import { withOverrides } from './overrides.ts';

export interface TicketWork {
  named: Named;
  /** Its own and its descendants', oldest first. */
  works: Work[];
  hasChildren: boolean;
}

/** One ticket's part of the trace. A failure to read or judge it stays with that ticket. */
export async function traceTicket(
  judging: Judging,
  { named, works, hasChildren }: TicketWork,
  audience: Audience | null,
): Promise<{ traced: TracedTicket; failure: Failure | null }> {
  const { trackers, rules } = judging.release;
  const records = [...new Set(works.flatMap(({ record }) => record ?? []))];
  const enforce = rules.mode === 'enforce';
  const blank: TracedTicket = {
    key: named.key,
    title: named.ticket?.title ?? '',
    source: named.ticket?.source ?? null,
    url: named.ticket?.url ?? null,
    parent: named.parent,
    outcome: null,
    not_judged: null,
    error: null,
    withheld_by: null,
    ...withOverrides({ rows: [], files: [] }, records, enforce),
    commits: works.flatMap(({ commits }) => commits),
    unread: [],
  };
  const done = (fields: Partial<TracedTicket>, failure: Failure | null = null) => ({
    traced: shownTo(audience, trackers, named.ticket, { ...blank, ...fields, error: failure?.message ?? null }),
    failure,
  });
  if (!named.ticket) return done({}, named.failure);
  if (hasChildren && !named.ticket.asks.some(({ origin }) => origin === 'stated'))
    return done({ not_judged: 'parent' });
  try {
    const judged = await judgeWork(judging, named.ticket, works);
    const { criteria, overrides } = withOverrides(judged, records, enforce);
    const { title, spec } = judged.ticket;
    const not_judged = spec?.toGrade ? 'spec-only' : null;
    const outcome = outcomeOf(criteria);
    return done({ title, path: spec?.path, outcome, not_judged, criteria, overrides, unread: judged.unread });
  } catch (error) {
    return done({}, asFailure(error));
  }
}
