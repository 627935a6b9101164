import type { Syntax } from '../../../domain/syntax-facts.ts';
import { type Fact, factsOf, guardsOf } from '../../code/file-facts.ts';
import { allNodes, lastName, nameUsedBy } from '../../code/syntax.ts';
import { isNegated, isRefusal } from '../../criterion/polarity.ts';
import type { Bound, Quantity } from '../../criterion/quantities.ts';
import type { Amount } from '../../locate/amounts.ts';
import { wordsIn } from '../../locate/node-text.ts';
import { type Comparison, comparisonOf, holdsQuantity, joinsLarger } from '../../locate/quantity-in-code.ts';
import { asCode } from '../../rules/result.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';
import { truthWithin } from './conditions.ts';

const ADDS = /^(?:push|append|add|insert|create|save|put)/i;

const isLarger = (bound: Bound): boolean => bound[0] === '>';

function isCount(subject: Syntax): boolean {
  return /\b(?:len|length|size|count)\b|count$/i.test(wordsIn(subject));
}

/** Whether the function counts this attempt `before` the comparison or `after` it. */
function countedWhen({ fact }: Amount, { subject, node: comparison }: Comparison): 'before' | 'after' | null {
  if (subject.kind === 'binary' && subject.op === '+') return 'before';
  const names = new Set(wordsIn(subject).split(' '));
  const counts = ({ node, owner }: Fact): boolean => {
    if (owner !== fact.owner) return false;
    if (node.kind === 'call') return isCount(subject) && ADDS.test(lastName(node.callee));
    const raised =
      node.kind === 'assign' &&
      (node.op === '+=' || node.op === '++' || (node.value?.kind === 'binary' && node.value.op === '+'));
    return raised && names.has(nameUsedBy(node.target) ?? '');
  };
  const line = factsOf(fact.file).find(counts)?.node.line;
  return line === undefined ? null : line <= comparison.line ? 'before' : 'after';
}

/** Whether the comparison should put the number itself with the larger ones. Null where that cannot be told. */
function wantsLarger(quantity: Quantity, amount: Amount, comparison: Comparison): boolean | null {
  const adjusted = allNodes([comparison.subject]).some((node) => node.kind === 'literal' && node.value === 1);
  const bound = quantity.form === 'ordinal' ? '>=' : quantity.bound;
  if (!bound || adjusted) return null;
  if (quantity.unit || quantity.form === 'clock') return joinsLarger(bound);
  const counted = countedWhen(amount, comparison);
  if (amount.value !== quantity.amount) return null;
  if (joinsLarger(bound)) return counted === 'after' && quantity.form === 'ordinal' ? null : true;
  // A cap of 5 is `>= 5` on what is there already, and `> 5` once the new one is counted.
  return counted && counted === 'after';
}

function boundaryFlaw(quantity: Quantity, amount: Amount, comparison: Comparison): Answer {
  const wanted = wantsLarger(quantity, amount, comparison);
  if (wanted === null) return null;
  if (
    quantity.unit &&
    amount.unit &&
    Math.abs(amount.value) * amount.unit.size !== quantity.amount * quantity.unit.size
  )
    return null;
  if (wanted === joinsLarger(comparison.op)) return 'agrees';
  const { op } = comparison.node;
  const right = op.length > 1 ? op.slice(0, 1) : `${op}=`;
  const reason = `${nameOfStatement(amount.statement)} compares with ${asCode(op)}, which puts exactly ${quantity.amount} on the wrong side: “${quantity.phrase}” needs ${asCode(right)}.`;
  return { kind: 'inverted', ...placeOfStatement(amount.statement), status: 'contradicted', reason };
}

/** Go and Rust return their errors. */
const refuses = ({ node }: Fact): boolean =>
  node.kind === 'throw' || (node.kind === 'return' && /\bErr(?:[A-Z]|orf|\b)|errors\.New/.test(wordsIn(node)));

/** The code that the criterion promises on its side of the bound: a refusal, or a use of its other number. */
function promised(quantity: Quantity, { parsed, added }: LocatedCriterion): Fact[] {
  if (isRefusal(parsed.wording)) return added.acting.flatMap(({ facts }) => facts.filter(refuses));
  const others = parsed.quantities.filter((each) => each !== quantity && each.unit && !each.bound);
  return added.amounts.filter((amount) => others.some((each) => holdsQuantity(amount, each))).map(({ fact }) => fact);
}

function directionFlaw(
  quantity: Quantity,
  amount: Amount,
  { node, op }: Comparison,
  located: LocatedCriterion,
): Answer {
  const { bound, phrase } = quantity;
  // "At most 5" and "must be at least 5" describe what is allowed, and not what is refused.
  if (
    !bound ||
    isNegated(phrase) ||
    /\b(?:after|at most|up to|must|only|unless|capped|maximum|minimum)\b/i.test(phrase)
  )
    return null;
  const sides = promised(quantity, located).flatMap((fact) =>
    guardsOf(fact)
      .filter(({ holds }) => holds || !refuses(fact))
      .flatMap(({ test, holds }) => truthWithin(test, node, holds) ?? []),
  );
  if (sides.length === 0 || sides.some((truth) => (truth === isLarger(op)) === isLarger(bound))) return null;
  const reason = `${nameOfStatement(amount.statement)} acts ${isLarger(bound) ? 'below' : 'above'} ${quantity.text}, but the criterion says “${phrase}”.`;
  return { kind: 'inverted', ...placeOfStatement(amount.statement), status: 'contradicted', reason };
}

/** One comparison that is right is enough: the same number may also bound something else. */
export function compareBound(quantity: Quantity, located: LocatedCriterion): Answer {
  const answers = located.added.amounts.flatMap((amount) => {
    const comparison = holdsQuantity(amount, quantity) ? comparisonOf(amount) : null;
    if (!comparison) return [];
    return [directionFlaw(quantity, amount, comparison, located) ?? boundaryFlaw(quantity, amount, comparison)];
  });
  return answers.includes('agrees') ? 'agrees' : answers.includes(null) ? null : (answers[0] ?? null);
}
