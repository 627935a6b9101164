import type { Syntax } from '../../../domain/syntax-facts.ts';
import { guardsOf } from '../../code/file-facts.ts';
import { allNodes, lastName } from '../../code/syntax.ts';
import { isNegated, soundsNegative } from '../../criterion/polarity.ts';
import { isTelling, queryOf } from '../../criterion/query.ts';
import { wordsIn } from '../../locate/node-text.ts';
import { hasTerm } from '../../locate/overlap.ts';
import type { Statement } from '../../locate/statements.ts';
import { singleTermsOf } from '../../text/terms.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';
import { conditionsIn } from './conditions.ts';

const FILTER = /^(?:filter|where|select|find_?all|retain)$/i;
const LEAVES_OUT = /\b(?:exclud|omit|hid|skip|ignor)(?:e|es|s|ing)? ([^,.;]+)|\b(?:leaves?|filters?) out ([^,.;]+)/i;
const KEEPS = /\b(?:only|just) (?!when|if|once|after|on\b)([^,.;]+)/i;

/** A condition, and whether the code acts when what it names is so. */
interface Sense {
  statement: Statement;
  condition: Syntax;
  positive: boolean;
}

/** Null for a comparison that says nothing of yes or no, such as one with a number or with null. */
function senseOf(statement: Statement, [condition, truth]: [Syntax, boolean]): Sense[] {
  const named =
    soundsNegative(wordsIn(condition).replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')) ||
    /empty|skip|exclu|ignor|hid/i.test(wordsIn(condition));
  if (named) return [];
  if (condition.kind !== 'binary') return [{ statement, condition, positive: truth }];
  const blank = [condition.left, condition.right].some(
    (side) =>
      (side.kind === 'literal' && (typeof side.value !== 'string' || !side.value)) || wordsIn(side) === 'undefined',
  );
  if (blank || !['==', '!=', 'in', 'not in'].includes(condition.op)) return [];
  return [{ statement, condition, positive: truth === (condition.op === '==' || condition.op === 'in') }];
}

function filtersIn(statement: Statement): Sense[] {
  return statement.facts.flatMap(({ node }) => {
    const test = node.kind === 'call' && FILTER.test(lastName(node.callee)) ? node.args[0] : undefined;
    const [only, second] = test?.kind === 'function' ? (test.body ?? []) : [];
    const value = only?.kind === 'return' && !second ? only.value : undefined;
    return value ? conditionsIn(value, true).flatMap((each) => senseOf(statement, each)) : [];
  });
}

function guardsOn(statement: Statement): Sense[] {
  const first = statement.facts.findLast(({ place }) => place === 'statement') ?? statement.facts[0];
  if (!first || allNodes([first.node]).some(({ kind }) => kind === 'throw' || kind === 'jump')) return [];
  return guardsOf(first).flatMap(({ test, holds }) =>
    conditionsIn(test, holds).flatMap((each) => senseOf(statement, each)),
  );
}

/** The conditions that have most of a phrase's words, and at least half, must not all be its opposite. */
function compare(phrase: string, positive: boolean, senses: Sense[]): Answer {
  const words = queryOf(phrase).filter(isTelling);
  const counts = senses.map(({ condition }) => {
    const terms = singleTermsOf(wordsIn(condition));
    return words.filter((each) => hasTerm(terms, each)).length;
  });
  const most = Math.max(1, words.length / 2, ...counts);
  const closest = senses.filter((_, at) => counts[at] === most);
  const [first] = closest;
  if (!first || soundsNegative(phrase)) return null;
  if (closest.some((each) => each.positive === positive)) return 'agrees';
  const reason = `The condition in ${nameOfStatement(first.statement)} looks like the opposite of the criterion's “${phrase.trim()}”.`;
  return {
    kind: 'inverted',
    ...placeOfStatement(first.statement),
    line: first.condition.line,
    status: 'manual',
    reason,
  };
}

/** "Leaves out X" and "only X" against what a filter keeps. */
export function compareFilter({ parsed, added }: LocatedCriterion): Answer {
  const [, out, filtered] = LEAVES_OUT.exec(parsed.wording) ?? [];
  const phrase = out ?? filtered ?? KEEPS.exec(parsed.wording)?.[1];
  if (!phrase || isNegated(parsed.wording.slice(0, parsed.wording.indexOf(phrase)).split(' ').slice(-4).join(' ')))
    return null;
  return compare(phrase, (out ?? filtered) === undefined, added.acting.flatMap(filtersIn));
}

/** "When X, Y" against the conditions under which the code for Y runs. */
export function compareGuard({ parsed, clauses }: LocatedCriterion): Answer {
  const [condition, other] = parsed.clauses.filter(({ isCondition }) => isCondition);
  const outcomes = clauses.filter(({ clause }) => !isNegated(clause.text) && !LEAVES_OUT.test(clause.text));
  if (!condition || other || !/^(?:only )?(?:when|if)\b/i.test(condition.text)) return null;
  return compare(
    condition.text,
    true,
    outcomes.flatMap(({ statements }) => statements.flatMap(guardsOn)),
  );
}
