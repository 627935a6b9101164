import { shortHashOf } from '../../domain/hash.ts';
import type { PullProgress } from '../../domain/pull-progress.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { contentOf } from '../ticket-content.ts';

export function othersOf(pulls: readonly PullProgress[], prKey: string): PullProgress[] {
  return pulls.filter(({ key, state }) => key !== prKey && state !== 'gone');
}

/** What a pull request's result takes from a ticket. The ticket's job wakes those that saw something else. */
export function hashOfTicketSeen(ticket: Ticket | null, others: readonly PullProgress[]): string {
  return shortHashOf(ticket && [contentOf(ticket), others.map(({ key, state, merge }) => [key, state, merge])]);
}
