import type { ParseNode } from '../parse-node.ts';
import { defaultsInto, type Regroup, suffixInside } from '../regroup.ts';

export const SWIFT_INFIX = [
  'infix_expression',
  'additive_expression',
  'multiplicative_expression',
  'comparison_expression',
  'equality_expression',
  'conjunction_expression',
  'disjunction_expression',
  'nil_coalescing_expression',
  'bitwise_operation',
];

const withSuffixInside = suffixInside(
  ['call_expression', 'navigation_expression'],
  [...SWIFT_INFIX, 'prefix_expression', 'ternary_expression', 'try_expression', 'await_expression'],
);

/** The grammar wraps `!` in a node of its own, where other operators are bare. */
const bareBang = (node: ParseNode): ParseNode => (node.type === 'bang' ? { ...node, type: '!', named: false } : node);

export const regroupSwift: Regroup = (children) =>
  defaultsInto('parameter')(children.map(bareBang).map(withSuffixInside));
