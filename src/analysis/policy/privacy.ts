import type { TicketResult, VerificationRecord } from '../../domain/record.ts';
import { parseReference } from '../../domain/reference.ts';
import type { Audience } from '../../domain/tracker.ts';
import type { Verdict } from '../../domain/verdict.ts';

/** Reasons and citations would give a criterion's words away. */
export function redactRow<Row extends Verdict>(row: Row): Row {
  return { ...row, text: '', reason: row.basis === 'person' ? row.reason : '', evidence: [], tests: [], flaw: null };
}

/** An address that says more than the key, as Linear's does with the title, is withheld too. */
function bareUrlOf({ key, url }: TicketResult): string | null {
  return parseReference(key) || url?.endsWith(`/${key}`) ? url : null;
}

/** Leaves only the key, numbers and statuses of withheld tickets. */
export function redact(record: VerificationRecord, withheld: ReadonlyMap<string, string>): VerificationRecord {
  if (withheld.size === 0) return record;
  const result = record.verification_result;
  const tickets = result.tickets.map((ticket) => {
    if (!withheld.has(ticket.key)) return ticket;
    const criteria = ticket.criteria.map(redactRow);
    const criteria_changes = ticket.criteria_changes?.map((change) => ({ ...change, was: '' }));
    return { ...ticket, title: '', url: bareUrlOf(ticket), criteria, criteria_changes };
  });
  return {
    ...record,
    verification_result: { ...result, tickets, violations: [], recommendations: [], unexplained: [] },
  };
}

/** Whether an earlier report quoted what today's readers may not see. Edit history would keep that text. */
export function hasTightened(
  before: { tickets: readonly string[]; inPrivate: boolean },
  repository: Audience,
  hidden: readonly string[],
): boolean {
  if (before.inPrivate && !repository.private) return before.tickets.length > 0;
  return before.tickets.some((key) => hidden.includes(key));
}
