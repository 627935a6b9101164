import type { ParseNode } from './parse-node.ts';

/** Mends a list of siblings before any rule reads it, where a grammar leaves the parts of one thing side by side. */
export type Regroup = (children: ParseNode[]) => ParseNode[];

export function regrouped(node: ParseNode, regroup: Regroup): ParseNode {
  if (node.children.length > 0) node.children = regroup(node.children.map((child) => regrouped(child, regroup)));
  return node;
}

/** A node that the grammar lacks, made of two neighbours. */
export function joinNodes(type: string, first: ParseNode, second: ParseNode): ParseNode {
  return { ...first, type, end: second.end, children: [first, second] };
}

/** Joins each node to the one before it, where `typeOf` names what they form together. */
export const joining =
  (typeOf: (before: ParseNode, node: ParseNode) => string | false): Regroup =>
  (children) => {
    const joined: ParseNode[] = [];
    for (const node of children) {
      const before = joined.at(-1);
      const type = before?.named && node.named && typeOf(before, node);
      if (before && type) joined[joined.length - 1] = joinNodes(type, before, node);
      else joined.push(node);
    }
    return joined;
  };

/** Moves a default value into the parameter that it follows. */
export const defaultsInto =
  (parameter: string): Regroup =>
  (children) => {
    for (const [at, node] of children.entries())
      if (node.type === parameter && children[at + 1]?.type === '=')
        node.children = [...node.children, ...children.slice(at + 1, at + 3)];
    return children;
  };

/**
 * Some grammars read `a + f(x)` as `(a + f)(x)`, and `!a.b` as `(!a).b`. Where a node of a `suffixed` type starts
 * with one of a `looser` type, this moves the suffix to the last operand.
 */
export function suffixInside(suffixed: string[], looser: string[]): (node: ParseNode) => ParseNode {
  return function moved(node): ParseNode {
    const head = node.children[0];
    const last = head?.children.at(-1);
    if (!head || !last || !suffixed.includes(node.type) || !looser.includes(head.type)) return node;
    const children = [{ ...last, field: head.field }, ...node.children.slice(1)];
    const operand = moved({ ...node, field: last.field, start: last.start, children });
    return { ...head, field: node.field, end: node.end, children: [...head.children.slice(0, -1), operand] };
  };
}
