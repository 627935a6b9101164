import type { VerificationRecord } from '../../domain/record.ts';
import { parseReference, projectOf, sameName } from '../../domain/reference.ts';
import { grantedTo, matchesRepository } from '../../domain/settings/by-repository.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import type { Ticket } from '../../domain/ticket.ts';

export interface Audience {
  name: string;
  private: boolean;
}

/** The setting that would let this repository's readers see the ticket's words, or null if they already may. */
export function withheldBy(ticket: Ticket, repository: Audience, { jira, github }: Settings): string | null {
  const home = parseReference(ticket.key)?.repository;
  if (home) {
    const granted = grantedTo(repository.name, github.quote_issues).some((pattern) => matchesRepository(pattern, home));
    return !ticket.restricted || sameName(home, repository.name) || granted ? null : 'github.quote_issues';
  }
  const project = projectOf(ticket.key);
  if (ticket.restricted && !jira.quote_restricted.includes(project)) return 'jira.quote_restricted';
  return repository.private || jira.quote_in_public.includes(project) ? null : 'jira.quote_in_public';
}

/** Leaves only the key, numbers and statuses of withheld tickets. Reasons and citations would give their words away. */
export function redact(record: VerificationRecord, withheld: ReadonlyMap<string, string>): VerificationRecord {
  if (withheld.size === 0) return record;
  const result = record.verification_result;
  const tickets = result.tickets.map((ticket) => {
    if (!withheld.has(ticket.key)) return ticket;
    const criteria = ticket.criteria.map((row) => {
      return { ...row, text: '', reason: row.basis === 'person' ? row.reason : '', evidence: [] };
    });
    return { ...ticket, title: '', criteria };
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
