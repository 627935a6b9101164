import type { Syntax } from '../../domain/syntax-facts.ts';
import { allNodes, nameUsedBy } from '../code/syntax.ts';

function wordOf(node: Syntax): string {
  if (node.kind === 'literal') return String(node.value);
  return node.kind === 'pair' ? node.key : (nameUsedBy(node) ?? '');
}

/** The names, keys and literals in a piece of code. */
export function wordsIn(node: Syntax): string {
  return allNodes([node]).map(wordOf).join(' ');
}
