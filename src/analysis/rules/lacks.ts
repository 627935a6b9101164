import { QUOTED } from '../criterion/clauses.ts';
import { type Hit, IN_CHANGED_LINE, weigh } from '../locate/match.ts';
import { isIdiom } from '../text/idioms.ts';
import { statesNumber } from '../text/numbers.ts';
import { singleTermsOf } from '../text/terms.ts';
import type { CriterionContext } from './context.ts';
import { asCode, listed } from './result.ts';
import { quoteWords } from './wording.ts';

/** Placeholders, and the digits of a quoted sample, are not meant to be in the code. */
const PLACEHOLDER = /<[\w -]{1,40}>|\{\w{1,40}\}|\w:\d+/g;
/** In a long criterion, a name or a version that weighs less than this share is a detail or an example. */
const DETAIL = 0.12;
const FEW_LINES = 6;
const FEW_WORDS = 6;
const THIN = 0.2;

function isSpeltOut({ wanted: { type, text }, weight }: Hit, { parsed, match }: CriterionContext): boolean {
  const wording = parsed.wording.replace(PLACEHOLDER, ' ');
  const weighty = weight >= DETAIL * match.total;
  if (type === 'number') {
    const bare = wording.replace(QUOTED, (quote) => (quote.slice(1, -1) === text ? quote : ' '));
    return (
      statesNumber(bare, text) &&
      weighty &&
      text.includes('.') &&
      !parsed.quantities.some(({ amount, unit }) => unit && amount === Number(text))
    );
  }
  if (type !== 'name' || !wording.includes(text)) return false;
  // Capitals alone do not make an identifier: "GitHub" and "macOS" are words.
  const identifier = /^\p{Ll}+\p{Lu}\p{Ll}|_/u.test(text) || parsed.criterion.code.some((part) => part.includes(text));
  return text.startsWith('--') || (identifier && !/-\d/.test(text) && weighty);
}

/** The names and numbers that the criterion spells out, and that no changed source file holds. */
function absentNames(context: CriterionContext): Hit[] {
  return context.match.hits.filter((hit) => {
    const { type, term, aside } = hit.wanted;
    return (
      !aside && hit.strength === 0 && isSpeltOut(hit, context) && (type === 'number' || !context.index.holder(term))
    );
  });
}

/** The code may call it something close to that, or leave it to code that only the tests name. */
function mayBeParaphrased({ wanted, elsewhere }: Hit, { match, code, parsed }: CriterionContext): boolean {
  // What a scenario is given is a sample.
  if (/^given\b(.*?)\bthen\b/i.exec(parsed.wording)?.[1]?.includes(wanted.text)) return true;
  if (wanted.type !== 'name' || wanted.text.startsWith('--')) return false;
  const parts = singleTermsOf(wanted.text);
  const held = match.hits.filter((hit) => hit.wanted.type !== 'name' && parts.has(hit.wanted.term));
  const isInTree = code.change.related?.some(({ lines }) => lines.some((line) => line.includes(wanted.text)));
  return elsewhere || Boolean(isInTree) || (held.length > 0 && held.every(({ strength }) => strength > 0));
}

/** A definite thing that the criterion asks for and the change lacks. */
export interface Lack {
  /** The end of a sentence. */
  what: string;
  sure: boolean;
}

export function lackOf(context: CriterionContext): Lack | null {
  const { untouched } = context;
  if (untouched.length > 0) return { what: `${listed(untouched.map(asCode))} did not change`, sure: true };
  const absent = absentNames(context);
  if (absent.length === 0) return null;
  const what = `${quoteWords(absent)} ${absent.length > 1 ? 'are' : 'is'} nowhere in the changed code`;
  return { what, sure: !absent.every((hit) => mayBeParaphrased(hit, context)) };
}

/** Whether a terse criterion is matched by too few of its words to be called evidenced. */
export function isThin({ match }: CriterionContext): boolean {
  const { telling } = match;
  const held = weigh(telling, ({ strength }) => strength >= IN_CHANGED_LINE);
  return telling.length <= FEW_WORDS && held < THIN * weigh(telling);
}

/**
 * How the change fails to have what sets the criterion apart: it has `nothing` of it, or only the right `place` or topic.
 * That tells only where the criterion is terse and the change too short to say it in other words.
 */
export function silenceOf({ match, parsed, ticket, index }: CriterionContext): 'nothing' | 'place' | null {
  const { telling } = match;
  const own = telling.filter(({ wanted }) => parsed.own.has(wanted.term));
  if (telling.length > FEW_WORDS || index.size >= FEW_LINES * ticket.criteria.length || weigh(own) < match.total / 4)
    return null;
  // Some comparison or some `throw` is in most changes.
  const words = own.filter(({ wanted }) => !isIdiom(wanted.term));
  const deciding = words.length > 1 ? words : own;
  const absent = deciding.filter(({ strength }) => strength < IN_CHANGED_LINE);
  if (absent.length === 0 || deciding.some(({ changed }) => changed > 0)) return null;
  const touched = telling.filter(({ changed, wanted }) => changed > 0 && !isIdiom(wanted.term)).length;
  return touched === 0 || (touched === 1 && absent.length === deciding.length) ? 'nothing' : 'place';
}
