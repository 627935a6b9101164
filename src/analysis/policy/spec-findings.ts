import { isGap } from '../../domain/outcome.ts';
import type { Criterion } from '../../domain/ticket.ts';
import type { Findings, TicketToVerify, Verdict } from '../../domain/verdict.ts';

const TICKED = 'Ticked, but nothing in the change does it.';
const SCRIPTED = 'Its steps use sample data that the change does not mention. Only running it can tell.';

function rowsFor(criteria: readonly Criterion[], rows: readonly Verdict[]): Verdict[] {
  const hasCriteria = criteria.some(({ origin, ticked }) => origin === 'stated' && ticked !== 'task');
  return rows.flatMap((row): Verdict[] => {
    const { ref = null, ticked, sample } = criteria.find(({ id }) => id === row.id) ?? {};
    // A task is a step towards the criteria, so beside them it is worth a row only where nothing does it.
    if (ticked === 'task' && hasCriteria && row.status !== 'missing') return [];
    if (row.basis === 'match' && !row.flaw) {
      const doubted = { ...row, ref, status: 'manual', confidence: 0.5 } as const;
      if (sample === 'script' && isGap(row.status)) return [{ ...doubted, reason: SCRIPTED }];
      // Sample data and a task's own jottings are often absent from code that is right.
      if (row.status === 'partial' && (sample || ticked === 'task')) return [doubted];
    }
    if (!ticked || row.status !== 'missing') return [{ ...row, ref }];
    return [{ ...row, ref, reason: row.basis === 'match' && !row.flaw ? TICKED : `${TICKED} ${row.reason}` }];
  });
}

/** Gives rows their spec's ids, and says where a tick has nothing behind it. */
export function withSpecClaims(findings: Findings, asked: readonly TicketToVerify[]): Findings {
  const tickets = findings.tickets.map((ticket) => {
    const criteria = asked.find(({ key }) => key === ticket.key)?.criteria ?? [];
    return { ...ticket, criteria: rowsFor(criteria, ticket.criteria) };
  });
  return { ...findings, tickets };
}
