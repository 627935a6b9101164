import type { Node } from 'web-tree-sitter';
import type { Grammar } from '../languages/language.ts';

const isComment = (node: Node): boolean => node.type.endsWith('comment');

export function withWrappers(node: Node, { wrappers }: Grammar): Node {
  let outer = node;
  for (let parent = wrappers && outer.parent; parent && wrappers?.includes(parent.type); parent = outer.parent)
    outer = parent;
  return outer;
}

/** Within a run of comments, each step back takes time in proportion to the run. */
const MAX_STEPS = 200;

/** Some grammars put attributes beside the declaration instead of inside it. */
export function startWithAttributes(node: Node, { attributes }: Grammar): number {
  let start = node.startIndex;
  let before = attributes && node.previousNamedSibling;
  for (let steps = 0; before && steps < MAX_STEPS; steps++) {
    if (attributes?.includes(before.type)) start = before.startIndex;
    else if (!isComment(before)) break;
    before = before.previousNamedSibling;
  }
  return start;
}

/** The first token that is in no attribute or comment. */
export function signatureStart(node: Node, grammar: Grammar, depth = 0): number | null {
  if (grammar.attributes?.includes(node.type) || isComment(node)) return null;
  if (!grammar.attributes || depth > 2 || node.childCount === 0) return node.startIndex;
  for (let index = 0; index < node.childCount; index++) {
    const child = node.child(index);
    const start = child && signatureStart(child, grammar, depth + 1);
    if (start !== null) return start;
  }
  return null;
}
