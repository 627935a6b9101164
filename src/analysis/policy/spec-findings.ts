import { isGap } from '../../domain/outcome.ts';
import type { Criterion } from '../../domain/ticket.ts';
import type { Findings, TicketToVerify, Verdict } from '../../domain/verdict.ts';

const TICKED = 'Ticked, but nothing in the change does it.';
const SCRIPTED = 'Its steps use sample data that the change does not mention. Only running it can tell.';

function rowsFor(criteria: readonly Criterion[], rows: readonly Verdict[]): Verdict[] {
  const hasCriteria = criteria.some(({ origin, ticked }) => origin === 'stated' && ticked !== 'task');
  return rows.flatMap((row): Verdict[] => {
    const { ref = null, ticked, scripted } = criteria.find(({ id }) => id === row.id) ?? {};
    // A task is a step towards the criteria, so beside them it is worth a row only where nothing does it.
    if (ticked === 'task' && hasCriteria && row.status !== 'missing') return [];
    if (scripted && isGap(row.status) && row.basis === 'match' && !row.flaw)
      return [{ ...row, ref, status: 'manual', reason: SCRIPTED, confidence: 0.5 }];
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
