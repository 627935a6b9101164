import { createHash } from 'node:crypto';
import type { Ask, Criterion } from './ticket.ts';

/** Gives asks their ids and numbers. Twins get different ids, so that a command binds to one row. */
export function numberCriteria(ticketKey: string, asks: readonly Ask[], first = 1): Criterion[] {
  const seen = new Map<string, number>();
  return asks.map((ask, index) => {
    const twins = seen.get(ask.text) ?? 0;
    seen.set(ask.text, twins + 1);
    const id = createHash('sha256').update(`${ticketKey}\0${ask.text}\0${twins}`).digest('hex').slice(0, 12);
    return { ...ask, id, number: first + index };
  });
}
