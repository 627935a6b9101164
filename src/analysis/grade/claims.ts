import { stemmer } from 'stemmer';
import { LONGEST } from './finding.ts';

const words = (list: string): string[] => list.trim().split(/\s+/);

const IGNORED = new Set(
  words(`a an the is are be been being was were gets get got will shall should must can could may has have had do does it its
  their they them this that these those of in on at by for with to from as and also still always then there able possible
  allowed up each every s via into der die das ein eine wird werden ist le la les un une est el los las es se`),
);
const NEGATIONS = new Set(
  words('not no never cannot nobody none neither nor nicht kein keine nie pas jamais aucun nunca não не'),
);

/** Within a group words mean the same. After `/` stand their opposites. */
const GROUPS = `
  show shown display appear visible see seen list / hide hidden invisible
  allow permit accept / reject refuse deny block forbid forbidden prohibit prevent disallow
  enable activate active / disable deactivate inactive
  include contain / exclude omit skip
  require mandatory need compulsory / optional
  keep kept retain preserve stay remain / delete remove erase purge discard
  ascending / descending
  newest latest / oldest
  highest / lowest
  public / private
  editable edit change modify / readonly
  automatic automatically / manual manually
  sensitive / insensitive
  available / unavailable
  online / offline
  checked ticked / unchecked unticked
  send sent receive deliver email mail emailed
  user customer shopper buyer
  save store persist
  select choose chosen pick
  click press tap
  maximum max most
  minimum min least
  download export
  add
  expire lapse
  delivery shipping
  basket cart
  page screen
`;
const MEANINGS = new Map<string, { word: string; flips: boolean }>(
  GROUPS.trim()
    .split('\n')
    .flatMap((line) => {
      const [same = [], opposite = []] = line.split('/').map(words);
      const word = stemmer(same[0] ?? '');
      return [
        ...same.map((one) => [stemmer(one), { word, flips: false }] as const),
        ...opposite.map((one) => [stemmer(one), { word, flips: true }] as const),
      ];
    }),
);
const NUMBERS = words('zero one two three four five six seven eight nine ten eleven twelve');
const NO_LIMIT = 1e9;
const MINUTES: Record<string, number> = { hour: 60, day: 1440, week: 10_080 };

/** A criterion reduced to what it claims, so that two can be compared whatever their word order. */
export interface CriterionClaim {
  /** Lower-case, with contractions and number words spelt one way. */
  text: string;
  words: Set<string>;
  numbers: string[];
  /** An odd number of negations and opposites. */
  negative: boolean;
  /** The words that say whom or when it is about: the subject and any condition. */
  scope: Set<string>;
}

const TOKEN = /\d+(?:[.,:]\d+)*|(?:--)?[\p{L}_][\p{L}\p{N}_]*(?:[./][\p{L}\p{N}_]+)*|[<>=+%$€£]/gu;
const VERB_START = /\b(?:is|are|can|cannot|must|should|shall|will|may|does|do|has|have|gets?)\b/;
const CONDITION =
  /\b(?:if|when|whenever|unless|while|until|once|except|for|with|without|during|who|whose|only|given|other|another|own)\b[^,;]*/g;

function meaningsOf(text: string): { word: string; flips: boolean }[] {
  return (text.match(TOKEN) ?? [])
    .filter((token) => !IGNORED.has(token) && !/^\d/.test(token))
    .map((token) =>
      NEGATIONS.has(token)
        ? { word: '', flips: true }
        : (MEANINGS.get(stemmer(token)) ?? { word: stemmer(token), flips: false }),
    );
}

export function wordsOf(text: string): Set<string> {
  return new Set(
    meaningsOf(text)
      .map(({ word }) => word)
      .filter(Boolean),
  );
}

export function claimOf(criterion: string): CriterionClaim {
  const text = criterion
    .slice(0, LONGEST)
    .toLowerCase()
    .replace(/\b(?:can|won)['’]t\b/g, 'can not')
    .replace(/n['’]t\b/g, ' not')
    .replace(/\b(?:no|not) more than\b|\bup to\b|\ba maximum of\b/g, 'at most')
    .replace(/\b(?:no|not) (?:less|fewer) than\b/g, 'at least')
    .replace(/\bno longer\b/g, 'not')
    .replace(/\b(e|read)-(mail|only)/g, '$1$2')
    .replace(/\b(?:turned |switched )?(on|off)(?= by default)/g, (_, state) =>
      state === 'on' ? 'enabled' : 'disabled',
    )
    .replace(/\bleft out\b/g, 'excluded')
    .replace(/\bremoved from (?=the \S+ (?:page|list))/g, 'hidden on ')
    .replace(/\bit is possible for (.{1,40}?) to /g, '$1 can ')
    .replace(/\b(?:is|are) (?:shown|displayed|listed) (?:without|excluding)\b/g, 'exclude')
    .replace(/\bgo(?:es)? out\b/g, 'is sent')
    .replace(/\b(?:needs?|requires?|(?:must|should) (?:have|be)) (?:a minimum of|at least)\b/g, 'has at least')
    .replace(/\b(?:an unlimited number of|any number of|unlimited)\b/g, `at most ${NO_LIMIT}`)
    .replace(/\p{L}+/gu, (word) => (NUMBERS.includes(word) ? String(NUMBERS.indexOf(word)) : word))
    .replace(/\b(\d{1,4}) (week|day|hour)s?\b/g, (_, count, unit) => `${count * (MINUTES[unit] ?? 1)} minutes`);
  const verb = VERB_START.exec(text)?.index;
  const subject = verb === undefined ? text.split(' ').slice(0, 3).join(' ') : text.slice(0, verb);
  return {
    text,
    words: wordsOf(text),
    numbers: (text.match(TOKEN) ?? []).filter((token) => /^\d/.test(token)),
    negative: meaningsOf(text).filter(({ flips }) => flips).length % 2 === 1,
    scope: wordsOf([subject, ...(text.match(CONDITION) ?? [])].join(' ')),
  };
}

export function conditionsOf(claim: CriterionClaim): string {
  return (claim.text.match(CONDITION) ?? []).join(' ');
}
