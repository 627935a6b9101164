import { isBinding } from '../domain/ticket.ts';
import type { Status, Verdict } from '../domain/verdict.ts';

const CREDIT: Partial<Record<Status, number>> = {
  evidenced: 1,
  confirmed: 1,
  partial: 0.5,
  missing: 0,
  contradicted: 0,
};

/** Null for a status that does not count. */
export function creditOf(status: Status): number | null {
  return CREDIT[status] ?? null;
}

export function isMet(status: Status): boolean {
  return creditOf(status) === 1;
}

export function isViolated(status: Status): boolean {
  return creditOf(status) === 0;
}

export function counted(rows: readonly Verdict[]): Verdict[] {
  return rows.filter((row) => isBinding(row.origin) && creditOf(row.status) !== null);
}

function mean(values: readonly number[]): number | null {
  return values.length ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}

export function scoreOf(rows: readonly Verdict[]): number | null {
  const credit = mean(counted(rows).map((row) => creditOf(row.status) ?? 0));
  return credit === null ? null : Math.round(100 * credit);
}

/** The share of the counted verdicts that we expect to be right. */
export function confidenceOf(rows: readonly Verdict[]): number | null {
  const confidence = mean(counted(rows).map((row) => row.confidence));
  return confidence === null ? null : Math.round(100 * confidence) / 100;
}

export function rowsOf({ tickets }: { tickets: readonly { criteria: readonly Verdict[] }[] }): Verdict[] {
  return tickets.flatMap((ticket) => ticket.criteria);
}
