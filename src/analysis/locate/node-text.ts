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

/** The one-word strings, the keys and the fields in some code: what its domain calls things. */
export function domainWords(nodes: readonly Syntax[]): string[] {
  return allNodes(nodes).flatMap((node) => {
    if (node.kind === 'class')
      return node.body.flatMap((each) => (each.kind === 'assign' && nameUsedBy(each.target)) || []);
    if (node.kind === 'pair') return node.key;
    return node.kind === 'literal' && typeof node.value === 'string' && /^\w+$/.test(node.value) ? node.value : [];
  });
}

export const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const INTERPOLATED = /\{[^{}]*\}/g;

/** Short strings are keys, paths and states, and act like names. */
export const withoutSentences = (text: string): string =>
  text.replace(STRING, (quote) =>
    /\p{L} +\p{L}+ +\S/u.test(quote) ? ` ${quote.match(INTERPOLATED)?.join(' ') ?? ''} ` : quote,
  );
