import { isBinding } from './ticket.ts';
import type { Outcome, Status, Verdict } from './verdict.ts';

type Row = Pick<Verdict, 'origin' | 'status'>;

export function isGap(status: Status): boolean {
  return status === 'missing' || status === 'contradicted' || status === 'partial';
}

/** The rows that a change is held to: what its tickets state, and what the repository adds. */
export function bindingRows<T extends Row>(rows: readonly T[]): T[] {
  return rows.filter(({ origin }) => isBinding(origin));
}

/** Sums up a result by its worst criterion. Null if there is no criterion. */
export function outcomeOf(rows: readonly Row[]): Outcome | null {
  const statuses = bindingRows(rows).map(({ status }) => status);
  if (statuses.length === 0) return null;
  if (statuses.some(isGap)) return 'gaps';
  if (statuses.includes('unchecked')) return 'pending';
  return statuses.includes('manual') ? 'review' : 'delivered';
}
