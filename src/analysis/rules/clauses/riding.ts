import type { LocatedCriterion } from '../../checks/check.ts';
import { statementsWithValues } from '../../locate/deciding.ts';
import { hasTerm } from '../../locate/overlap.ts';
import { isLiveTest } from '../../locate/related-test.ts';
import { isEffect } from '../../text/idioms.ts';
import { singleTermsOf } from '../../text/terms.ts';

import { hasExemption } from './exemption.ts';
import { isHeld, isShort, isWord, namesCode, ownWords, quoted } from './words.ts';

const CRITERION_WORDS = 20;
/** With more of its words than this in the code, a criterion has more than the ticket's topic. */
const TOPIC_WORDS = 2;

/** The code has the ticket's topic, and nothing that sets this short criterion apart from the others. */
export function riding(located: LocatedCriterion): string | null {
  const { parsed, ticket, added, index } = located;
  if (ticket.criteria.length < 2 || !isShort(parsed.wording, CRITERION_WORDS) || namesCode(located)) return null;
  if (statementsWithValues(parsed, added).length > 0 || hasExemption(located)) return null;
  const held = parsed.query.filter((each) => isWord(each) && isHeld(each, located));
  if (held.length > TOPIC_WORDS || held.some(({ term }) => isEffect(term))) return null;
  const own = parsed.clauses.flatMap((clause) =>
    ownWords(clause, located).filter(({ term }) => !clause.isCondition || parsed.own.has(term)),
  );
  // A test's title often has the ticket's words for what the code calls otherwise.
  const titles = index.passages.filter(isLiveTest).map(({ symbol }) => symbol?.name ?? '');
  const tested = singleTermsOf(titles.join(' '));
  if (own.length < 2 || own.some((each) => isHeld(each, located) || hasTerm(tested, each))) return null;
  return `no changed code has ${quoted(own, 'or')}`;
}
