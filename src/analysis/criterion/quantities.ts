import { statusName, withDigits } from '../text/numbers.ts';
import { type MeasureUnit, unitNamed } from '../text/units.ts';
import { QUOTED, withoutAsides } from './clauses.ts';

/** A comparison as code writes it, with the quantity on the right. */
export type Bound = '<' | '<=' | '>' | '>=';

/** A number that a criterion asks for. */
export interface Quantity {
  text: string;
  amount: number;
  unit: MeasureUnit | null;
  /** An `ordinal` is as in "the 5th attempt". A `clock` is an hour of the day. */
  form: 'number' | 'ordinal' | 'status' | 'clock';
  bound: Bound | null;
  /** The wording around it, up to the nearest punctuation. */
  phrase: string;
  /** It may be one of a scenario's sample values, which the code need not hold. */
  maybeSample?: boolean;
}

const NUMBER =
  /(?<![\w.,#:/-])([$€£] ?)?(\d{1,3}(?:,\d{3})+|\d{1,12}(?:\.\d{1,4})?)(?::(\d\d))?(?![.,:/]?\d)(?:( ?%|st\b|nd\b|rd\b|th\b)|[ -]?((?:(?:calendar|consecutive|full|whole) )?[a-z]+)\b|(?!\w))/gi;
const LABEL =
  /\b(?:ac|step|phase|story|task|epic|section|version|v|issue|ticket|pr|line|lines|level|rule|fr|nfr|part|rfc|iso|table|figure) ?$/i;
const FACTOR = /\b(?:(doubled?|twice as)|tripled?)\b(?![- ](?:click|quote|check|count|book|charg|submi))/gi;
const EXAMPLE = /\bexamples?:.*/i;

const MORE = 'more|longer|greater|larger|bigger|higher|older|heavier';
const LESS = 'less|fewer|shorter|smaller|lower|younger|lighter';
const BEFORE: [Bound, RegExp][] = [
  [
    '<=',
    new RegExp(`\\b(?:at most|up to(?: and including)?|(?:no|not) (?:${MORE}) than|maximum(?: of)?|capped at) $`, 'i'),
  ],
  ['>=', new RegExp(`\\b(?:at least|(?:no|not) (?:${LESS}) than|minimum(?: of)?) $`, 'i')],
  ['>', new RegExp(`\\b(?:(?:${MORE}) than|over|above|exceed(?:s|ing)?|beyond) $`, 'i')],
  ['<', new RegExp(`\\b(?:(?:${LESS}) than|under|below) $`, 'i')],
];
const AFTER: [Bound, RegExp][] = [
  ['>=', new RegExp(`^(?: \\w+)? ?(?:or|and) (?:${MORE}|over|above|up)\\b`, 'i')],
  ['<=', new RegExp(`^(?: \\w+)? ?(?:or|and) (?:${LESS}|under|below)\\b`, 'i')],
];

function quantityAt(found: RegExpExecArray, text: string): Quantity | null {
  const [whole, currency = '', digits = '', minutes, sign = '', word = ''] = found;
  const before = text.slice(0, found.index);
  const number = Number(digits.replaceAll(',', ''));
  const unit = unitNamed(currency.trim() || sign.trim() || (word.split(' ').at(-1) ?? ''));
  const spelt = unit && !currency ? whole : `${currency}${digits}${sign}`;
  const after = text.slice(found.index + spelt.length);
  const bound = BEFORE.find(([, said]) => said.test(before)) ?? AFTER.find(([, said]) => said.test(after));
  const reached = !unit && /\b(?:when|once|after) $/i.test(before) ? '>=' : null;
  const phrase = `${before.split(/[,;:.] /).at(-1)}${spelt}${after.split(/[,;:.] /)[0]}`;
  const quantity: Quantity = {
    text: spelt,
    amount: number,
    unit,
    form: 'number',
    bound: bound?.[0] ?? reached,
    phrase,
  };

  // "Heights of 8 to 10 rows" names cases to handle, and no limit.
  if (/\d to $/.test(before) || /^ to \d/.test(after)) quantity.maybeSample = true;
  if (minutes !== undefined || /^[ap]m$/i.test(word)) {
    const hour = /^pm$/i.test(word) ? (number % 12) + 12 : number;
    const time = `${digits}${minutes ? `:${minutes}` : ''}${/^[ap]m$/i.test(word) ? ` ${word}` : ''}`;
    return hour > 0 && hour < 24 ? { ...quantity, text: time, amount: hour, unit: null, form: 'clock' } : null;
  }
  if (number === 0 || LABEL.test(before)) return null;
  if (unit) return quantity;
  if (sign) return number > 1 ? { ...quantity, form: 'ordinal' } : null;
  const counts = quantity.bound || /[^s]s$/.test(word);
  // "Article 17" and "Windows 11" are names.
  if (!counts && !statusName(digits) && /\b[A-Z]\w+ $/.test(before)) return null;
  if (statusName(digits) && number >= 200 && !counts) return { ...quantity, form: 'status' };
  // A lone digit is often a label, or a count of things to build.
  return number > 1 && (digits.length > 1 || bound || word) ? quantity : null;
}

/** The numbers in a criterion, but for those in its examples and quotations. */
export function quantitiesOf(wording: string): Quantity[] {
  const unquoted = wording.replace(QUOTED, (quote) => (/^.[\d.]+.$/.test(quote) ? quote.slice(1, -1) : 'x'));
  const text = withDigits(withoutAsides(unquoted).replace(EXAMPLE, ''));
  const factors = [...text.matchAll(FACTOR)].map(
    ([word, double]): Quantity => ({
      text: word,
      amount: double ? 2 : 3,
      unit: null,
      form: 'number',
      bound: null,
      phrase: word,
    }),
  );
  const quantities = [...text.matchAll(NUMBER)].flatMap((found) => quantityAt(found, text) ?? []);
  // What follows from a sample is a sample too. Bounds and statuses are rules.
  const given = /^given\b(.*?)\bthen\b/i.exec(text)?.[1] ?? '';
  const isPlain = ({ bound, form }: Quantity): boolean => !bound && form !== 'status';
  const sampled = quantities.some((each) => isPlain(each) && given.includes(each.text));
  return [...quantities.map((each) => (sampled && isPlain(each) ? { ...each, maybeSample: true } : each)), ...factors];
}
