import { numberCriteria } from '../domain/criteria.ts';
import type { Criterion, Ticket } from '../domain/ticket.ts';
import { askFromMarkdown } from '../tickets/read.ts';

/** All of a ticket that a result depends on. Its assignee, status and times are not among it. */
export function contentOf(ticket: Ticket): unknown {
  const { key, title, type, description, asks, placeholders, related, restricted, reopenedAt, project } = ticket;
  return { key, title, type, description, asks, placeholders, related, restricted, reopenedAt, project };
}

/** The ticket's own criteria, then those that the repository adds. */
export function criteriaOf(ticket: Ticket, fromRepository: readonly string[], first = 1): Criterion[] {
  // A change that only writes specs delivers nothing, so nothing of it can be done.
  if (ticket.spec?.toGrade) return [];
  const added = fromRepository
    .map((line) => askFromMarkdown(line, 'repository'))
    .filter(({ text }) => !ticket.asks.some((ask) => ask.origin === 'stated' && ask.text === text));
  return numberCriteria(ticket.key, [...ticket.asks, ...added], first);
}

/** Several tickets' criteria, numbered on from one ticket to the next. A ticket that could not be read has none. */
export function criteriaOfEach(tickets: readonly (Ticket | null)[], fromRepository: readonly string[]): Criterion[][] {
  let next = 1;
  return tickets.map((ticket) => {
    const criteria = ticket ? criteriaOf(ticket, fromRepository, next) : [];
    next += criteria.length;
    return criteria;
  });
}
