import type { Ticket } from '../domain/ticket.ts';

export const statesCriteria = ({ asks }: Ticket): boolean => asks.some(({ origin }) => origin === 'stated');

/** A sub-task without criteria shows its parent's, unscored, and is then as restricted as the parent. */
export function withParentCriteria(ticket: Ticket, parent: Ticket): Ticket {
  const inherited = parent.asks.filter(({ origin }) => origin === 'stated');
  if (inherited.length === 0) return ticket;
  return {
    ...ticket,
    asks: [
      ...ticket.asks.filter(({ origin }) => origin === 'expected'),
      ...inherited.map((ask) => ({ ...ask, origin: 'parent' as const })),
    ],
    restricted: ticket.restricted || parent.restricted,
  };
}
