import type { Hold } from '../../domain/check.ts';
import { bindingRows, isGap } from '../../domain/outcome.ts';
import type { TicketResult } from '../../domain/record.ts';
import type { Status, Verdict } from '../../domain/verdict.ts';
import { isMet, rowsOf, scoreOf } from '../score.ts';

/** Why a merge is held. The reason is a few words that finish "The merge is held:". */
export interface HeldFor {
  hold: Hold;
  reason: string;
}

export interface Bar {
  /** With it, a ticket's own criteria pass by their score. Without it, each must hold. */
  minScore: number | undefined;
  /** A maintainer other than the author approved the head, and so took on what needs a person. */
  approved: boolean;
}

/** The worst first. */
const ORDER: Hold[] = ['contradicted', 'gaps', 'low-score', 'unchecked', 'unscored', 'review'];

/** "criterion 2 is", or "criteria 2, 3 are". */
export function naming(rows: readonly Verdict[], one = '', many = ''): string {
  const numbers = rows.map(({ number }) => number).join(', ');
  return (rows.length === 1 ? `criterion ${numbers} ${one}` : `criteria ${numbers} ${many}`).trim();
}

const withStatus = (rows: readonly Verdict[], status: Status): Verdict[] => rows.filter((row) => row.status === status);

const notChecked = (rows: readonly Verdict[]): HeldFor => ({
  hold: 'unchecked',
  reason: `${naming(rows, 'is', 'are')} not checked yet`,
});

/** The rows that must each hold by themselves. */
export function strictRows(tickets: readonly TicketResult[], minScore: number | undefined): Verdict[] {
  return bindingRows(rowsOf({ tickets })).filter(({ origin }) => minScore === undefined || origin === 'repository');
}

function holdByRows(rows: readonly Verdict[], approved: boolean): HeldFor | null {
  const gaps = rows.filter(({ status }) => isGap(status));
  if (gaps.length) return { hold: 'gaps', reason: `${naming(gaps, 'is', 'are')} not delivered` };
  const unchecked = withStatus(rows, 'unchecked');
  if (unchecked.length) return notChecked(unchecked);
  const manual = withStatus(rows, 'manual');
  return manual.length && !approved ? { hold: 'review', reason: `${naming(manual, 'needs', 'need')} a person` } : null;
}

function holdByScore({ key, criteria }: TicketResult, minScore: number): HeldFor | null {
  const rows = criteria.filter(({ origin }) => origin === 'stated');
  const scoreIf = (status: Status): number | null =>
    scoreOf(rows.map((row) => (row.status === 'unchecked' ? { ...row, status } : row)));
  const score = scoreIf('missing');
  if (score === null)
    return rows.length ? { hold: 'unscored', reason: `no criterion of ${key} could be scored` } : null;
  if (score >= minScore) return null;
  if ((scoreIf('evidenced') ?? 0) >= minScore) return notChecked(withStatus(rows, 'unchecked'));
  return { hold: 'low-score', reason: `for ${key}, the score of ${score} is under ${minScore}` };
}

/** The repository's own criteria, such as "has tests", are no share of a ticket. */
function restsOnEarlierPulls(rows: readonly Verdict[]): boolean {
  const met = rows.filter(({ status }) => isMet(status));
  const isEarlier = ({ basis }: Verdict): boolean => basis === 'earlier-pr';
  return met.some(isEarlier) && !met.some((row) => !isEarlier(row) && row.origin === 'stated');
}

/** What in the verdicts holds the merge, or null. Each ticket stands by itself, so none makes up for another. */
export function holdOf(tickets: readonly TicketResult[], { minScore, approved }: Bar): HeldFor | null {
  const rows = bindingRows(rowsOf({ tickets }));
  if (rows.length === 0) return { hold: 'no-criteria', reason: 'the ticket states no criteria' };
  const contradicted = withStatus(rows, 'contradicted');
  if (contradicted.length) return { hold: 'contradicted', reason: `the change contradicts ${naming(contradicted)}` };
  const holds = [
    holdByRows(strictRows(tickets, minScore), approved),
    ...(minScore === undefined ? [] : tickets.map((ticket) => holdByScore(ticket, minScore))),
  ].filter((held) => held !== null);
  const [worst] = holds.sort((a, b) => ORDER.indexOf(a.hold) - ORDER.indexOf(b.hold));
  if (worst) return worst;
  return restsOnEarlierPulls(rows)
    ? { hold: 'earlier-only', reason: 'all the evidence is from earlier pull requests' }
    : null;
}
