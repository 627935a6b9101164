import type { Binary, Syntax } from '../../domain/syntax-facts.ts';
import type { Bound, Quantity } from '../criterion/quantities.ts';
import { isSameAmount, unitsLike } from '../text/units.ts';
import type { Amount } from './amounts.ts';

type Measured = Pick<Amount, 'value' | 'unit' | 'fact' | 'constant'>;

export interface Comparison {
  node: Binary;
  /** As it reads with the amount on the right. */
  op: Bound;
  /** What is compared with the amount. */
  subject: Syntax;
}

const MIRRORED: Record<string, Bound> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

export function comparisonOf({ fact: { node: amount, parent } }: Measured): Comparison | null {
  const node = parent?.node;
  const mirrored = node?.kind === 'binary' && MIRRORED[node.op];
  if (!mirrored) return null;
  return node.right === amount
    ? { node, op: node.op as Bound, subject: node.left }
    : { node, op: mirrored, subject: node.right };
}

/** Whether a bound puts its own number with the larger ones, as "at least 3" and "less than 3" both do. */
export const joinsLarger = (bound: Bound): boolean => bound === '>=' || bound === '<';

/** `> 2` is "at least 3", and the 6th attempt is the one that finds 5 before it. */
function isNextToIt(amount: Measured, { amount: number, bound, form, unit }: Quantity): boolean {
  const op = comparisonOf(amount)?.op;
  if (!op || (unit && unit.name !== 'days')) return false;
  if (form === 'ordinal') return amount.value === number - 1;
  if (!bound || joinsLarger(op) === joinsLarger(bound)) return false;
  return amount.value === number + (joinsLarger(bound) ? -1 : 1);
}

/** 20% may be written as 0.2, and what it leaves or makes as 80, 0.8 or 1.2. */
function isShare(value: number, percent: number): boolean {
  const shares = [percent, 100 - percent, 100 + percent].flatMap((each) => [each, each / 100, each * 100]);
  return [...shares, 100 / percent].some((share) => Math.abs(share - value) < 1e-9);
}

/** Whether a number in code is the criterion's. One whose unit no name tells may be in any unit. */
export function holdsQuantity(amount: Measured, quantity: Quantity): boolean {
  const [value, { unit }] = [Math.abs(amount.value), quantity];
  if (isNextToIt(amount, quantity)) return true;
  if (quantity.form === 'clock') return [1, 60, 100].some((scale) => Math.floor(value / scale) === quantity.amount);
  if (!unit) return value === quantity.amount;
  if (unit.dimension === 'share') return isShare(value, (quantity.amount * unit.size) / 100);
  if (amount.unit?.dimension === unit.dimension) return isSameAmount(value, amount.unit, quantity.amount, unit);
  // A bare 1 is in most code.
  if (value === 1 && !amount.constant) return false;
  const likely = unitsLike(unit).filter(({ size }) => size <= unit.size || value > 1);
  return likely.some((each) => isSameAmount(value, each, quantity.amount, unit));
}
