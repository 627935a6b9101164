import { counted, isMet, rowsOf } from '../analysis/score.ts';
import { bindingRows, isGap, outcomeOf } from '../domain/outcome.ts';
import type { CriterionChange, Stamp, TicketResult, Verification } from '../domain/record.ts';
import type { Origin } from '../domain/ticket.ts';
import type { Evidence, Outcome, Status, Strength, Verdict, VerificationResult } from '../domain/verdict.ts';
import { gradedSpec } from './spec.ts';
import { age, capitalised, plural } from './text.ts';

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

export const ICONS: Record<Status, string> = {
  evidenced: '✅',
  confirmed: '☑️',
  partial: '🟡',
  missing: '❌',
  contradicted: '⛔',
  manual: '👤',
  waived: '➖',
  unchecked: '⏳',
};

export const STRENGTH_WORDS: Record<Strength, string> = {
  matched: 'words match, logic not checked',
  checked: 'values checked',
  judged: 'read by a model',
  tested: 'tested',
};

export const ORIGIN_WORDS: Record<Origin, string | null> = {
  stated: null,
  repository: 'definition of done',
  expected: 'expected behaviour',
  parent: "parent's",
  inferred: 'inferred',
};

const OUTCOME_WORDS: Record<Exclude<Outcome, 'gaps'>, string> = {
  pending: 'not fully checked yet',
  review: 'no gaps found',
  delivered: 'delivered',
};

/** The outcome, such as "2 gaps", then counts that between them cover every criterion. */
export function tally(rows: readonly Verdict[]): [outcome: string, ...counts: string[]] {
  const outcome = outcomeOf(rows);
  const met = (list: readonly Verdict[]): number => list.filter((row) => isMet(row.status)).length;
  if (rows.length === 0) return ['no criteria stated'];
  if (!outcome) return ['no criteria stated', `evidence for ${met(rows)} of ${plural(rows.length, 'ask')}`];
  const criteria = bindingRows(rows);
  const count = (test: (status: Status) => boolean): number => criteria.filter(({ status }) => test(status)).length;
  const rest = (status: Status, one: string, many: string): string[] => {
    const number = count((each) => each === status);
    return number ? [plural(number, one, many)] : [];
  };
  const have = met(criteria) === 1 ? 'has' : 'have';
  return [
    outcome === 'gaps' ? plural(count(isGap), 'gap') : OUTCOME_WORDS[outcome],
    `${met(criteria)} of ${plural(criteria.length, 'criterion', 'criteria')} ${have} evidence`,
    ...rest('manual', 'needs a person', 'need a person'),
    ...rest('unchecked', 'is not checked yet', 'are not checked yet'),
    ...rest('waived', 'is waived', 'are waived'),
  ];
}

/** Such as "score 67 (was 33) on 3 of 4 criteria", since a score leaves out what cannot be scored. */
export function scoreNotes(result: Verification['verification_result'], before: number | null = null): string[] {
  const { compliance_score: score, confidence } = result;
  if (score === null) return [];
  const [scored, all] = [counted(rowsOf(result)).length, bindingRows(rowsOf(result)).length];
  const was = before !== null && before !== score ? ` (was ${before})` : '';
  return [
    `score ${score}${was}${scored < all ? ` on ${scored} of ${all} criteria` : ''}`,
    ...(confidence === null ? [] : [`confidence ${confidenceWord(confidence)}`]),
  ];
}

function confidenceWord(confidence: number): string {
  if (confidence >= 0.85) return 'high';
  return confidence >= 0.65 ? 'medium' : 'low';
}

/** The check's title. */
export function headline({ tickets }: Verification['verification_result']): string {
  if (tickets.length === 0) return 'No ticket linked';
  const unread = tickets.find((ticket) => ticket.error !== null);
  if (unread) return `Could not read ${unread.key}`;
  const graded = tickets.flatMap((ticket) => gradedSpec(ticket) ?? []);
  const edited = tickets.some((ticket) => ticket.criteria_changes?.length) ? ['criteria were edited'] : [];
  return capitalised(
    [...(graded.length === tickets.length ? graded.slice(0, 1) : tally(rowsOf({ tickets }))), ...edited].join(' · '),
  );
}

/** The start of a sentence about a criterion that was removed or reworded. Its former words may follow. */
export function describeCriterionChange({ was, now, now_ref }: CriterionChange): string {
  const unnumbered = now_ref === undefined ? 'A criterion was removed' : 'A criterion of the spec was reworded';
  const what = now === null ? unnumbered : `Criterion ${now} was reworded`;
  return was ? `${what}. It read:` : `${what}.`;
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
