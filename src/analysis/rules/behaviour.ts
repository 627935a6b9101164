import { isBinding } from '../../domain/ticket.ts';
import type { Evidence } from '../../domain/verdict.ts';
import { isTelling } from '../criterion/query.ts';
import { cite } from '../evidence/cite.ts';
import { testOf } from '../evidence/exercised.ts';
import { type Hit, IN_CHANGED_LINE, weigh } from '../evidence/match.ts';
import type { Passage } from '../evidence/passages.ts';
import { code, listed, type Ruling } from '../ruling.ts';
import { BARS, byMatch, type Hearing } from './hearing.ts';
import { hitsIn, nameOf, wordsOf } from './wording.ts';

const STUB = /not[ _]?(?:yet )?implemented|\b(?:todo|unimplemented)!|\bTODO\(|^\s*pass$/i;
const LONGEST_STUB = 3;
const FEW_LINES = 6;
const UNSURE = 0.5;

/** The names and numbers that the criterion spells out, and that no changed source file holds. */
function absentNames({ match, index, reading }: Hearing): Hit[] {
  return match.hits.filter(({ wanted: { type, term, text, aside }, strength }) => {
    if (aside || strength > 0) return false;
    if (type === 'number') return text.length > 1;
    // Capitals alone do not make an identifier: "GitHub" is a word.
    const spelt = /^\p{Ll}|_|^--/u.test(text) || reading.criterion.code.some((part) => part.includes(text));
    return type === 'name' && spelt && !index.holder(term);
  });
}

function isStub({ symbol, added }: Passage): boolean {
  return symbol?.change === 'added' && symbol.added.length <= LONGEST_STUB && added.some(({ text }) => STUB.test(text));
}

/** Whether no changed line has any of what sets the criterion apart, and the change has too few lines to say it otherwise. */
function isUnanswered({ match, reading, ticket, index }: Hearing): boolean {
  const own = match.hits.filter(({ wanted }) => reading.own.has(wanted.term) && isTelling(wanted));
  const small = index.size < FEW_LINES * ticket.readings.length;
  return (
    small && own.length > 0 && own.every(({ strength }) => strength < IN_CHANGED_LINE) && weigh(own) >= match.total / 4
  );
}

function found(hearing: Hearing, best: Passage, first: Evidence): Ruling {
  const { match, index, reading, fit, support } = hearing;
  const tested = best.medium === 'code' ? testOf(best, reading.query, index) : null;
  const test = tested && cite(tested, reading.query, index);
  const place = `${nameOf(first)}${best.symbol?.name && best.symbol.change === 'added' ? ' (new)' : ''}`;
  const words = wordsOf(hitsIn(best, match.hits, index));
  const reason = `${place} ${words ? `matches ${words}` : 'changed'}${test ? `, tested by ${nameOf(test)}` : ''}.`;
  return byMatch('evidenced', reason, fit * (0.8 + 0.2 * support), test ? [first, test] : [first]);
}

function notFound({ match, fit, support }: Hearing, nearest: Evidence[]): Ruling {
  const absent = wordsOf(
    match.hits.filter(({ strength, wanted }) => strength < IN_CHANGED_LINE && isTelling(wanted)),
    'or',
  );
  const reason = absent
    ? `No changed line of code has ${absent}.`
    : 'The changed code shares only scattered words with it.';
  return byMatch('missing', reason, 1 - fit * support, nearest);
}

export function ruleOnBehaviour(hearing: Hearing): Ruling {
  const { reading, match, ranked, untouched, index, fit, support } = hearing;
  const [best] = ranked;
  const related = fit >= (isBinding(reading.criterion.origin) ? BARS.related : BARS.answered);
  if (!hearing.possible && related && weigh(match.hits, ({ elsewhere }) => elsewhere) > match.total / 2)
    return byMatch('manual', 'Only tests or documentation speak of it: no code changed.', UNSURE);
  if (!hearing.possible) return byMatch('missing', 'No code changed.', 1 - fit / 2);
  if (!match.hits.some(({ wanted }) => isTelling(wanted)) && !(best && related))
    return byMatch('manual', 'Needs a person: it names nothing to look for.', UNSURE);
  if (!best) return notFound(hearing, []);

  const first = cite(best, reading.query, index);
  if (fit < BARS.unrelated) return notFound(hearing, [first]);
  if (isBinding(reading.criterion.origin) && isUnanswered(hearing)) return notFound(hearing, [first]);
  const lacking = wordsOf(
    match.hits.filter(({ strength, wanted }) => strength === 0 && isTelling(wanted)),
    'or',
  );
  const unsure = byMatch(
    'manual',
    `${nameOf(first)} may serve it, but ${lacking ? `no changed code has ${lacking}` : 'the match is weak'}.`,
    UNSURE,
    [first],
  );
  if (!related) return unsure;
  if (!isBinding(reading.criterion.origin)) return support >= BARS.supported / 2 ? found(hearing, best, first) : unsure;

  const partly = (rest: string): Ruling =>
    byMatch('partial', `${nameOf(first)} is related, but ${rest}.`, UNSURE, [first]);
  const absent = absentNames(hearing);
  if (untouched.length > 0) return partly(`${listed(untouched.map(code))} did not change`);
  if (absent.length > 0)
    return partly(`${wordsOf(absent)} ${absent.length > 1 ? 'are' : 'is'} nowhere in the changed code`);
  if (isStub(best)) return partly('it is only a stub');
  return support >= BARS.supported ? found(hearing, best, first) : unsure;
}
