import { isBinding } from '../../domain/ticket.ts';
import type { Findings, TicketToVerify, TicketVerdicts, Verdict } from '../../domain/verdict.ts';
import { asksForGreenCi, type CriterionKind, kindOf } from '../criterion/kind.ts';
import { flattened, lowerCaseWords } from './plain-text.ts';
import { maskSecrets } from './secrets.ts';

/** More make one answer too long and too slow. */
const GROUP_SIZE = 10;
const LONGEST_STORY = 6000;
const LONGEST_CRITERION = 3000;
const LONGEST_OTHER = 300;
const MOST_OTHERS = 30;

/** Code cannot show CI, a review, a sign-off or a measurement, and the model sees no comments. */
const SHOWN_BY_CODE = new Set<CriterionKind>(['behaviour', 'tests', 'docs', 'removal', 'prohibition', 'unchanged']);

/** Criteria of one ticket that are judged in one request. */
export interface CriteriaGroup {
  ticket: TicketVerdicts & { description: string };
  rows: Verdict[];
}

/** Text from a ticket, on one line of the request that it cannot leave. */
export const asData = (text: string, longest = LONGEST_CRITERION): string =>
  JSON.stringify(maskSecrets(flattened(text).slice(0, longest)));

/** A test that failed, or a check run that is not green, is a fact that no reading of the code overrules. */
export function isOpenToModel({ text, status, basis, flaw, tests, evidence }: Verdict): boolean {
  if (status === 'unchecked' || basis === 'person' || basis === 'earlier-pr') return false;
  if (flaw?.kind === 'failing-test' || tests.some(({ result }) => result === 'failed')) return false;
  // The failed test that casts this doubt is not always among the row's own.
  if (basis === 'test' && status === 'manual') return false;
  if (status !== 'evidenced' && asksForGreenCi(text)) return false;
  // An image's name is evidence that no model can read.
  return SHOWN_BY_CODE.has(kindOf(text)) && evidence[0]?.start_line !== null;
}

/** The criteria that count come first, since they have the first claim on the tokens. */
export function groupCriteria(
  tickets: readonly Pick<TicketToVerify, 'key' | 'description'>[],
  findings: Findings,
  isWanted = isOpenToModel,
): CriteriaGroup[] {
  const byWeight = (a?: Verdict, b?: Verdict) => Number(b && isBinding(b.origin)) - Number(a && isBinding(a.origin));
  const groups = findings.tickets.flatMap((verdicts) => {
    const ticket = { ...verdicts, description: tickets.find(({ key }) => key === verdicts.key)?.description ?? '' };
    const rows = verdicts.criteria.filter(isWanted).sort(byWeight);
    return Array.from({ length: Math.ceil(rows.length / GROUP_SIZE) }, (_, index) => {
      return { ticket, rows: rows.slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE) };
    });
  });
  return groups.sort((a, b) => byWeight(a.rows[0], b.rows[0]));
}

/** The title and the story. The criteria are left out of it, so that editing one asks nothing again about the others. */
export function describeTicket({ title, description, criteria }: CriteriaGroup['ticket']): string {
  const stated = criteria
    .filter(({ origin }) => origin === 'stated')
    .map(({ text }) => ` ${lowerCaseWords(text).join(' ')} `);
  const story = description.split('\n').filter((line) => {
    const words = lowerCaseWords(line.replace(/^\W*(?:\[[ xX]\]|\d+[.)])?(?: #\d+)?/, '')).join(' ');
    return !stated.some((criterion) => criterion.includes(` ${words} `));
  });
  return `Title: ${asData(title)}\nStory: ${asData(story.join('\n'), LONGEST_STORY)}`;
}

export function otherCriteria({ criteria }: CriteriaGroup['ticket'], asked: readonly Verdict[]): string[] {
  const others = criteria.filter(({ id }) => !asked.some((row) => row.id === id));
  return others.slice(0, MOST_OTHERS).map(({ text }) => `- ${asData(text, LONGEST_OTHER)}`);
}
