import type { LocatedCriterion } from '../../checks/check.ts';
import type { CriterionClause } from '../../criterion/split.ts';
import { statementsWithValues } from '../../locate/deciding.ts';
import { hasTerm } from '../../locate/overlap.ts';
import { isEffect } from '../../text/idioms.ts';

import { isHeld, isShort, namesCode, ownWords, quoted } from './words.ts';

/** A longer clause is full of its author's English, which no code has. */
const CLAUSE_WORDS = 10;

/**
 * A word that the codebase lacks is a paraphrase. One that it uses as a name, and that the change leaves out, is a
 * thing left undone.
 */
export function omission(clause: CriterionClause, located: LocatedCriterion): string | null {
  const effect = clause.query.find((each) => isEffect(each.term) && !each.aside && !isHeld(each, located));
  if (effect) return `no changed code does what “${effect.text}” asks`;
  if (statementsWithValues({ quantities: clause.quantities, messages: [] }, located.added).length > 0) return null;
  if (namesCode(located)) return null;
  const own = ownWords(clause, located).filter(({ term }) => term[0] !== '~');
  const held = own.filter((each) => isHeld(each, located));
  const omitted = own.filter((each) => !held.includes(each) && located.added.isKnown(each));
  if (omitted.length === 0) return null;
  const isList = /, .*, .*\b(?:and|or)\b|, [^,]+ and /.test(clause.text);
  const lone =
    isList &&
    omitted.length === 1 &&
    located.added.acting.some((statement) => held.filter((each) => hasTerm(statement.named, each)).length >= 2);
  const terse = isShort(clause.text, CLAUSE_WORDS);
  return (terse && omitted.length > held.length) || lone
    ? `no changed code has ${quoted(omitted, 'or')}, which “${clause.text}” needs`
    : null;
}
