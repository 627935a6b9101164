import type { ParseNode } from '../parse-node.ts';
import { defaultsInto, joining, type Regroup } from '../regroup.ts';

const SUFFIXES = ['selector', 'unconditional_assignable_selector', 'conditional_assignable_selector'];

const joined = joining((before, node) => {
  if (SUFFIXES.includes(node.type)) return 'selected';
  if (node.type === 'function_body' && before.type.endsWith('_signature')) return 'function';
  return node.type === 'block' && before.type === 'catch_clause' && 'handler';
});

const OPERATORS = new Map([
  ['negation_operator', '!'],
  ['minus_operator', '-'],
]);

/** The grammar wraps a unary operator in two nodes. */
function bareOperator(node: ParseNode): ParseNode {
  const type = node.type === 'prefix_operator' && OPERATORS.get(node.children[0]?.type ?? '');
  return type ? { ...node, type, named: false } : node;
}

/** The grammar leaves the parts of `cart.add(item)` side by side, and a function's body beside its signature. */
export const regroupDart: Regroup = (children) => defaultsInto('formal_parameter')(joined(children.map(bareOperator)));
