import { shortHashOf } from '../../domain/hash.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { contentOf } from '../ticket-content.ts';

export function othersOf(standings: readonly Standing[], prKey: string): Standing[] {
  return standings.filter(({ key, state }) => key !== prKey && state !== 'gone');
}

/** What a pull request's result takes from a ticket. The ticket's job wakes those that saw something else. */
export function basisOf(ticket: Ticket | null, others: readonly Standing[]): string {
  return shortHashOf(ticket && [contentOf(ticket), others.map(({ key, state, merge }) => [key, state, merge])]);
}
