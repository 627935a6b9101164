import { counted, isMet, rowsOf } from '../analysis/score.ts';
import type { Stamp, TicketResult, VerificationRecord } from '../domain/record.ts';
import { isBinding, type Origin } from '../domain/ticket.ts';
import type { Evidence, Status, Verdict, VerificationResult } from '../domain/verdict.ts';
import { age, plural } from './text.ts';

export const STATUS_WORDS: Record<Status, string> = {
  evidenced: 'Evidence found',
  confirmed: 'Confirmed',
  partial: 'Partly there',
  missing: 'Not in this PR',
  contradicted: 'Contradicted',
  manual: 'Needs a person',
  waived: 'Waived',
  unchecked: 'Not checked yet',
};

export const ORIGIN_WORDS: Record<Origin, string | null> = {
  stated: null,
  repository: 'definition of done',
  expected: 'expected behaviour',
  parent: "parent's",
  inferred: 'inferred',
};

/** Such as "evidence for 2 of 4 criteria". */
export function tally(rows: readonly Verdict[]): string {
  const met = (list: readonly Verdict[]): number => list.filter((row) => isMet(row.status)).length;
  const scored = counted(rows);
  if (scored.length) return `evidence for ${met(scored)} of ${plural(scored.length, 'criterion', 'criteria')}`;
  if (rows.some((row) => isBinding(row.origin))) return 'no criterion can be scored from the change';
  if (rows.length === 0) return 'no criteria stated';
  return `no criteria stated, evidence for ${met(rows)} of ${plural(rows.length, 'ask')}`;
}

export function confidenceWord(confidence: number): string {
  if (confidence >= 0.85) return 'high';
  return confidence >= 0.65 ? 'medium' : 'low';
}

/** The check's title. */
export function headline({ tickets, compliance_score }: VerificationRecord['verification_result']): string {
  if (tickets.length === 0) return 'No ticket linked';
  const unread = tickets.find((ticket) => ticket.error !== null);
  if (unread) return `Could not read ${unread.key}`;
  const text = tally(rowsOf({ tickets }));
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${compliance_score === null ? '' : ` · score ${compliance_score}`}`;
}

/** A criterion that a "Part of" leaves for later. */
export function remains(row: Verdict, ticket: TicketResult): boolean {
  return ticket.partial && row.origin === 'stated' && row.status === 'missing';
}

/** A near miss is no evidence, so reports cite only where the verdict rests on it. */
export function citationsOf(row: Verdict): Evidence[] {
  return row.status === 'missing' ? [] : row.evidence.slice(0, 3);
}

export function describeChanges(changes: VerificationResult['changes']): string {
  const describe = ({ from, to }: (typeof changes)[number]): string => {
    if (from === null) return 'is new or reworded';
    if (to === 'evidenced') return 'gained evidence';
    if (to === 'confirmed' || to === 'waived') return `was ${to}`;
    return from === 'evidenced' && to === 'missing' ? 'lost its evidence' : `went from ${from} to ${to}`;
  };
  const shown = changes.slice(0, 10).map((change) => `criterion ${change.criterion} ${describe(change)}`);
  return [...shown, ...(changes.length > 10 ? [`${changes.length - 10} more changed`] : [])].join('; ');
}

export function reuseNote({ cached, age_seconds }: Stamp): string | null {
  return cached ? `result reused, ${age(age_seconds)} old` : null;
}
