import type { Criterion } from '../../domain/ticket.ts';
import { type CriterionClaim, claimOf, conditionsOf, wordsOf } from './claims.ts';
import type { Finding } from './finding.ts';

const extra = (a: CriterionClaim, b: CriterionClaim): string[] => [...a.words].filter((word) => !b.words.has(word));
const sameNumbers = (a: CriterionClaim, b: CriterionClaim): boolean =>
  a.numbers.toSorted().join() === b.numbers.toSorted().join();
const sameSet = (a: Set<string>, b: Set<string>): boolean => a.size === b.size && [...a].every((word) => b.has(word));

/** "CSV converts to JSON" and "JSON converts to CSV" have the same words. */
function swapsRoles(a: CriterionClaim, b: CriterionClaim): boolean {
  return ['to', 'from', 'before', 'after', 'than'].some((word) => {
    const [one, other] = [a, b].map(({ text }) => new RegExp(`\\b${word} (?:the |an? )?(\\S+)`).exec(text)?.[1]);
    return one && other && !sameSet(wordsOf(one), wordsOf(other));
  });
}

/** Two opposites cancel out, but "hidden when disabled" is not "shown when enabled". */
function sameConditions(a: CriterionClaim, b: CriterionClaim): boolean {
  return claimOf(conditionsOf(a)).negative === claimOf(conditionsOf(b)).negative;
}

/** Any other word more may be what tells two criteria apart. */
const PADDING = wordsOf('file system app application page message successfully option ability correctly always once');

/** "The list can be filtered" leaves out who in "Staff can filter the list". */
function isUnsaidActor(word: string, active: CriterionClaim, passive: CriterionClaim): boolean {
  const actor = /\bcan be \w+ed\b/.test(passive.text) && /^(?:an? |the )?(\S+) can (?!be )/.exec(active.text)?.[1];
  return Boolean(actor && wordsOf(actor).has(word));
}

function repeats(a: CriterionClaim, b: CriterionClaim): boolean {
  if (a.text === b.text) return true;
  const more = [...extra(a, b), ...extra(b, a)];
  const shared = a.words.size - extra(a, b).length;
  const narrows = more.some((word) => !PADDING.has(word) && !isUnsaidActor(word, a, b) && !isUnsaidActor(word, b, a));
  const alike = shared >= 2 && !narrows;
  return alike && a.negative === b.negative && sameNumbers(a, b) && !swapsRoles(a, b) && sameConditions(a, b);
}

function denies(a: CriterionClaim, b: CriterionClaim): boolean {
  const [short, long] = a.words.size <= b.words.size ? [a, b] : [b, a];
  if (a.negative === b.negative || short.words.size < 2 || extra(short, long).length > 0 || !sameNumbers(a, b))
    return false;
  // More words in a subject or a condition make an exception, which is no contradiction.
  const more = extra(long, short);
  const excepts =
    more.some((word) => long.scope.has(word)) ||
    (long.negative && more.length > 0 && !/,|\band\b|\bat all\b/.test(long.text));
  return !excepts && more.length <= short.words.size && !swapsRoles(a, b) && sameConditions(a, b);
}

const AMOUNT =
  /\b(?:after|within|every|most|least|is|are|be|to|of|for|costs?|lasts?|shows?|lists?|holds?|returns?|gets?|at|than|under)\s[$€£]?(\d[\d.,:]*)/g;

/** The same sentence with another figure for its outcome. A figure in a subject or a condition only picks a case. */
function differsInAmount(a: CriterionClaim, b: CriterionClaim): boolean {
  const unit = /^(?:second|minut|hour|dai|week|month|year|ms|kb|mb|gb)$/;
  const more = [...extra(a, b), ...extra(b, a)];
  if (a.negative !== b.negative || a.numbers.length !== b.numbers.length || a.words.size < 2) return false;
  if (
    more.filter((word) => !unit.test(word)).length >
    (a.words.size >= 4 && !more.some((word) => a.scope.has(word) || b.scope.has(word)) ? 1 : 0)
  )
    return false;
  const changed = a.numbers.filter((number, index) => number !== b.numbers[index]);
  if (changed.length !== 1) return false;
  const amount = [...a.text.matchAll(AMOUNT)].find((match) => match[1]?.replace(/[.,:]$/, '') === changed[0]);
  if (!amount) return false;
  const [before, after] = [a.text.slice(0, amount.index), a.text.slice(amount.index + amount[0].length)];
  const inCondition = /\b(?:if|when|unless|given|with)\b[^,]*$/.test(before);
  const inSubject =
    !/\b(?:is|are|can|must|should|may|will)\b/.test(before + amount[0]) &&
    before.trim().split(' ').length < 3 &&
    /^(?:of|at|for|under)\b/.test(amount[0]);
  return !inCondition && !inSubject && !(/^(?:of|under|than)\b/.test(amount[0]) && /\b(?:is|are)\b/.test(after));
}

/** "Only admins can delete" against "Any user can delete". */
function widens(a: CriterionClaim, b: CriterionClaim): boolean {
  const only = /^only (.{1,60}?) (?:can|may) (.+)/.exec(a.text);
  const all = /^(?!only )(.{1,60}?) (?:can|may) (.+)/.exec(b.text.replace(/\bany /g, ''));
  return Boolean(
    only?.[2] &&
      all?.[2] &&
      a.negative === b.negative &&
      sameSet(wordsOf(only[2]), wordsOf(all[2])) &&
      ![...wordsOf(all[1] ?? '')].some((word) => wordsOf(only[1] ?? '').has(word)),
  );
}

const within = (words: Set<string>, claim: CriterionClaim): boolean =>
  words.size >= 2 && [...words].every((word) => claim.words.has(word));

/** "Always" and "never" allow no exception. */
function breaksAbsolute(a: CriterionClaim, b: CriterionClaim): boolean {
  const rule = a.text.replace(/\b(?:always|never|forever|indefinitely|at all times)\b/, '');
  if (rule === a.text) return false;
  const outcome = claimOf(b.text.split(/ (?:if|when|unless|for|while) /)[0] ?? '');
  return a.negative !== outcome.negative && within(wordsOf(rule), outcome) && !swapsRoles(a, b);
}

/** "You must sign in to read" against "You can read without signing in". */
function waives(a: CriterionClaim, b: CriterionClaim): boolean {
  const demands = /\b(?:must|ha(?:s|ve) to|needs?|require[sd]?)\b/;
  if (a.negative || b.negative || !demands.test(a.text) || /\bwithout\b/.test(a.text)) return false;
  return (
    /\bcan\b.*\bwithout\b/.test(b.text) &&
    sameSet(wordsOf(a.text.replace(demands, '')), wordsOf(b.text.replace('without', '')))
  );
}

/** "Up to 10 MB is accepted" against "Over 5 MB is rejected". */
function overlaps(a: CriterionClaim, b: CriterionClaim): boolean {
  const [most, over] = [/\bat most (\d+)/, /\b(?:over|above|(?:more|larger|longer|bigger) than) (\d+)/];
  if (a.negative || !b.negative || !(Number(over.exec(b.text)?.[1]) < Number(most.exec(a.text)?.[1]))) return false;
  return within(wordsOf(a.text.replace(most, '')), b) && conditionsOf(b).replace(/^with .*/, '') === conditionsOf(a);
}

const ONE_CHOICE =
  /^(.*\bdefault\b.* is|.*\b(?:defaults to|(?:sorted|ordered) by|redirected to|lands on)) ([^,;]{1,40})$/;

/** There is one default, one order and one place to land. */
function choosesOtherwise(a: CriterionClaim, b: CriterionClaim): boolean {
  const [one, other] = [a, b].map(({ text }) => ONE_CHOICE.exec(text));
  if (!one || !other || one[1] !== other[1] || conditionsOf(a) !== conditionsOf(b) || /\b(?:can|may)\b/.test(a.text))
    return false;
  return (
    !a.negative &&
    !b.negative &&
    extra(a, b).length > 0 &&
    extra(b, a).length > 0 &&
    !/ (?:in|on|after) /.test(` ${one[2]} ${other[2]}`)
  );
}

function clash(a: CriterionClaim, b: CriterionClaim): boolean {
  if (Math.max(a.text.length, b.text.length) > LONGEST_CLASH || a.words.size - extra(a, b).length < 2) return false;
  return (
    [denies, differsInAmount, choosesOtherwise].some((rule) => rule(a, b)) ||
    [widens, breaksAbsolute, waives, overlaps].some((rule) => rule(a, b) || rule(b, a))
  );
}

// The rules are too slow to try on every pair of a long list, or on whole paragraphs.
const MOST_COMPARED = 8;
const LONGEST_CLASH = 500;

/** The claims that share most of their words with this one, in their own order. */
function closest<Other extends CriterionClaim>(claim: CriterionClaim, others: Other[]): Other[] {
  const ranked = others.map((other) => {
    const shared = claim.words.size - extra(claim, other).length;
    return { other, likeness: other.text === claim.text ? 2 : shared / (claim.words.size + other.words.size + 1) };
  });
  const best = new Set(ranked.toSorted((a, b) => b.likeness - a.likeness).slice(0, MOST_COMPARED));
  return ranked.filter((one) => best.has(one)).map(({ other }) => other);
}

/** Duplicates and contradictions, each pinned to the later criterion of its pair. */
export function pairFindings(criteria: readonly Criterion[]): Finding[] {
  const claims = criteria.map(({ number, text }) => ({ number, ...claimOf(text) }));
  return claims.flatMap((later, index): Finding[] => {
    const earlier = closest(later, claims.slice(0, index));
    const criterion = later.number;
    const twin = earlier.find((claim) => repeats(claim, later))?.number;
    if (twin)
      return [
        {
          rule: 'duplicate',
          criterion,
          message: `It says the same as criterion ${twin}.`,
          repair: `Delete it, or say how it differs from criterion ${twin}.`,
        },
      ];
    const rival = earlier.find((claim) => clash(claim, later))?.number;
    if (!rival) return [];
    return [
      {
        rule: 'contradiction',
        criterion,
        message: `It cannot hold together with criterion ${rival}.`,
        repair: `Keep either this or criterion ${rival}, or say when each applies.`,
      },
    ];
  });
}
