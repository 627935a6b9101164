import type { Quantity } from '../../criterion/quantities.ts';
import type { Amount } from '../../locate/amounts.ts';
import { comparisonOf } from '../../locate/quantity-in-code.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

const usesOf = (amounts: readonly Amount[]): Amount[] =>
  amounts.filter(({ fact }) => fact.owner?.node.kind === 'function');

/** In "with at least 500 points, 500 points are spent", the second 500 must do more than be compared. */
export function onlyCompared(quantity: Quantity, same: readonly Amount[], { parsed }: LocatedCriterion): Answer {
  const repeats = parsed.quantities.some(
    ({ amount, unit, bound }) => bound && amount === quantity.amount && unit === quantity.unit,
  );
  const uses = usesOf(same);
  if (quantity.bound || !repeats || !uses[0] || !uses.every(comparisonOf)) return null;
  const reason = `${nameOfStatement(uses[0].statement)} only compares with ${quantity.text}: no changed code does “${quantity.phrase}”.`;
  return { kind: 'value', ...placeOfStatement(uses[0].statement), status: 'manual', reason };
}

/** A price as the ticket writes it, in code that keeps money in cents and never converts it. */
export function inWholeUnits(
  { amount, unit, text }: Quantity,
  same: readonly Amount[],
  { added, code }: LocatedCriterion,
): Answer {
  const [first] = same;
  if (
    !first ||
    unit?.dimension !== 'money' ||
    same.some((each) => each.unit || each.value !== amount) ||
    unit.size === 1
  )
    return null;
  const sources = code.files.filter((file) => code.roleOf(file) === 'code');
  const inCents = sources.some(({ lines }) =>
    lines.some((line) => /(?:\b|_)cents\b|Cents|_CENTS|[pP]ence\b/.test(line)),
  );
  if (!inCents || added.acting.some((each) => /\b100\b|cents\(|dollars\(\d|Decimal|Money/i.test(each.text)))
    return null;
  const reason = `${nameOfStatement(first.statement)} has ${first.value} for ${text}, but the code around it keeps money in cents.`;
  return { kind: 'value', ...placeOfStatement(first.statement), status: 'manual', reason };
}
