import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Language, Node } from 'web-tree-sitter';
import type { Range } from '../../domain/symbol.ts';
import type { Grammar } from '../languages/language.ts';
import { rangeOf } from '../positions.ts';

type Span = [start: number, end: number];

function commentsIn(node: Node, source: TextDocument, { otherComments }: Grammar): Span[] {
  const rule = otherComments?.[node.type] ?? (() => true);
  if (!(rule instanceof RegExp)) return rule(node) ? [[node.startIndex, node.endIndex]] : [];
  const found = source.getText().slice(node.startIndex, node.endIndex).matchAll(rule);
  return [...found].map(({ 0: text, index }) => [node.startIndex + index, node.startIndex + index + text.length]);
}

export const commentTypesOf = ({ otherComments = {} }: Grammar, { types }: Language): string[] => [
  ...types.filter((type) => type.endsWith('comment')),
  ...Object.keys(otherComments),
];

/** Where a file's comments and docstrings are, in source order, from the named nodes of those types. */
export function readComments(nodes: readonly Node[], source: TextDocument, grammar: Grammar): Range[] {
  const spans = nodes.flatMap((node) => commentsIn(node, source, grammar));
  const ranges: Range[] = [];
  let covered = 0;
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    // Some grammars have a node for the text within a comment too.
    if (start < covered) continue;
    covered = end;
    ranges.push(rangeOf(source, start, end));
  }
  return ranges;
}
