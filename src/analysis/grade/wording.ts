import type { Ask } from '../../domain/ticket.ts';
import { authorsText, type Defect, LITERAL, quotation } from './finding.ts';
import {
  DURATION,
  ENDLESS,
  EXAMPLES,
  EXPLAINED,
  FILLER,
  GAP,
  MEASURE,
  PRAISE,
  QUANTITY,
  SPEED,
  TASTE,
  TRAILS_OFF,
  UNDECIDED,
} from './weak-words.ts';

const found = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.[0];

/** A figure, a quotation or a name from the code gives a tester something to hold on to. */
const isAnchored = (text: string): boolean => /\d|[a-z][A-Z]|\w_\w|--\w|\w[./]\w/.test(text) || text.includes(LITERAL);

const after = (match: RegExpExecArray): string => match.input.slice(match.index + match[0].length);

function vagueWords(text: string): string | undefined {
  const anchored = isAnchored(text);
  const taste = TASTE.exec(text);
  // "A reasonable limit (100 rows)" says what it means.
  if (taste && !/^[^.;]{0,30}[:(]/.test(after(taste)) && !(anchored && text.length > 120)) return taste[0];
  const filler = FILLER.exec(text) ?? PRAISE.exec(text);
  if (!filler || anchored) return undefined;
  // A purpose adds nothing that can be checked.
  const [rest = ''] = after(filler).split(/,? (?:so that|in order to) /);
  const before = text.slice(0, filler.index).split(' ').length;
  const explained = (EXPLAINED.test(rest) && rest.split(' ').length > 5) || /[:(;]/.test(rest);
  const brief = before + rest.split(' ').length <= (FILLER.test(text) ? 18 : 10);
  return !explained && (brief || PRAISE.test(rest)) ? filler[0] : undefined;
}

function endlessWords(text: string): string | undefined {
  // Examples in brackets illustrate a rule that is complete without them.
  const claim = text.replace(/\((?:e\.g|for example|such as|like)\b[^()]*\)/gi, '');
  return found(ENDLESS, claim) ?? found(TRAILS_OFF, claim) ?? (isAnchored(claim) ? undefined : found(EXAMPLES, claim));
}

function unmeasuredWords(text: string): string | undefined {
  return (
    (DURATION.test(text) ? undefined : found(SPEED, text)) ?? (MEASURE.test(text) ? undefined : found(QUANTITY, text))
  );
}

/** What is wrong with one criterion's words. Vague, unmeasurable and open-ended overlap, so it gets one of them. */
export function wordingDefects(ask: Ask): Defect[] {
  const text = authorsText(ask);
  const defects: Defect[] = [];
  const gap = found(UNDECIDED, text) ?? found(GAP, text);
  if (gap)
    defects.push({
      rule: 'placeholder',
      message: `${quotation(gap)} is still to be filled in.`,
      repair: `Replace ${quotation(gap)} with the agreed value.`,
    });
  const endless = endlessWords(text);
  const quantity = unmeasuredWords(text);
  const vague = vagueWords(text);
  if (endless)
    defects.push({
      rule: 'open-ended',
      message: `${quotation(endless)} leaves the list open, so nobody can tell when it is complete.`,
      repair: `Name every case that this ticket covers, and drop ${quotation(endless)}.`,
    });
  else if (quantity)
    defects.push({
      rule: 'unmeasurable',
      message: `${quotation(quantity)} has no number to check against.`,
      repair: `Replace ${quotation(quantity)} with a limit and its unit, such as ${SPEED.test(quantity) ? '"within 300 ms"' : '"at most 40 KB" or "500 users at once"'}.`,
    });
  else if (vague)
    defects.push({
      rule: 'vague',
      message: `${quotation(vague)} means different things to different readers.`,
      repair: `Replace ${quotation(vague)} with what a tester would see: the message, value or state.`,
    });
  return defects;
}
