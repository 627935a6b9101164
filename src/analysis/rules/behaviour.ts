import { isBinding } from '../../domain/ticket.ts';
import type { Evidence } from '../../domain/verdict.ts';
import { cite } from '../locate/cite.ts';
import { testOf } from '../locate/exercised.ts';
import { IN_CHANGED_LINE, weigh } from '../locate/match.ts';
import type { Passage } from '../locate/passages.ts';
import { code, listed, type Ruling } from '../ruling.ts';
import { BARS, byMatch, type Hearing, isRelated, undecided } from './hearing.ts';
import { isThin, lackOf, silenceOf } from './lacks.ts';
import { hitsIn, nameOf, wordsOf } from './wording.ts';

/** In the benchmark, about one in four things that seem to be lacking is an example, or goes by another name. */
const PARTIAL_CONFIDENCE = 0.75;

function absentWords({ match }: Hearing): string {
  return wordsOf(
    match.telling.filter(({ strength }) => strength < IN_CHANGED_LINE),
    'or',
  );
}

function found({ match, index, reading, fit, support }: Hearing, best: Passage, first: Evidence): Ruling {
  const tested = best.medium === 'code' ? testOf(best, reading.query, index) : null;
  const test = tested && cite(tested, reading.query, index);
  const place = `${nameOf(first)}${best.symbol?.name && best.symbol.change === 'added' ? ' (new)' : ''}`;
  const words = wordsOf(hitsIn(best, match.hits, index));
  const reason = `${place} matches ${words || 'its wording'}${test ? `, tested by ${nameOf(test)}` : ''}.`;
  return byMatch('evidenced', reason, fit * (0.8 + 0.2 * support), test ? [first, test] : [first]);
}

function notFound(hearing: Hearing, nearest: Evidence[]): Ruling {
  const { untouched, fit } = hearing;
  if (untouched.length > 0)
    return byMatch('missing', `${listed(untouched.map(code))} did not change.`, 1 - fit / 2, nearest);
  const absent = absentWords(hearing);
  const reason = absent
    ? `No changed line of code has ${absent}.`
    : 'The changed code shares only scattered words with it.';
  return byMatch('missing', reason, 1 - fit / 2, nearest);
}

function withoutCode(hearing: Hearing): Ruling {
  const { match, fit } = hearing;
  const described = isRelated(hearing) && weigh(match.hits, ({ elsewhere }) => elsewhere) > match.total / 2;
  return described
    ? undecided('Only tests or documentation speak of it: no code changed.')
    : byMatch('missing', 'No code changed.', 1 - fit / 2);
}

export function ruleOnBehaviour(hearing: Hearing): Ruling {
  const {
    reading,
    match,
    ranked: [best],
    index,
    fit,
    support,
  } = hearing;
  if (match.telling.length === 0 && !(best && isRelated(hearing)))
    return undecided('Needs a person: it names nothing to look for.');
  if (!hearing.possible) return withoutCode(hearing);
  if (!best) return notFound(hearing, []);

  const first = cite(best, reading.query, index);
  const silence = isBinding(reading.criterion.origin) ? silenceOf(hearing) : null;
  if (fit < BARS.unrelated || silence === 'nothing') return notFound(hearing, [first]);
  if (isRelated(hearing)) {
    // A bug report names much that its fix never touches.
    const lack = hearing.lead && reading.criterion.origin === 'inferred' ? null : lackOf(hearing, best);
    if (lack) return byMatch('partial', `${nameOf(first)} is related, but ${lack}.`, PARTIAL_CONFIDENCE, [first]);
    if (hearing.lead || (support >= BARS.supported && !silence && !isThin(hearing))) return found(hearing, best, first);
  }
  const absent = absentWords(hearing);
  return undecided(
    `${nameOf(first)} may serve it, but ${absent ? `no changed line has ${absent}` : 'the match is weak'}.`,
    [first],
  );
}
