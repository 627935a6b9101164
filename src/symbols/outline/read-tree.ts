import type { SymbolKind } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Node } from 'web-tree-sitter';
import { docComment } from '../doc-comment.ts';
import { isCallable, isData, kindNumber } from '../kinds.ts';
import { type Context, type Declaration, declare, field, type Grammar } from '../languages/language.ts';
import { asShortLine, MAX_DEPTH, MAX_NAME } from '../limits.ts';
import { rangeOf } from '../positions.ts';
import { signatureFromText, tidySignature } from '../signature.ts';
import { signatureStart, startWithAttributes, withWrappers } from './extent.ts';
import type { OutlineSymbol } from './protocol.ts';

interface Scope extends Context {
  end: number;
  depth: number;
  symbols: OutlineSymbol[];
}

interface File {
  source: TextDocument;
  grammar: Grammar;
  comments: string[];
}

function toSymbol(
  declaration: Declaration,
  node: Node,
  outer: Node,
  { source, grammar, comments }: File,
): OutlineSymbol {
  const { at, kind } = declaration;
  const start = Math.min(startWithAttributes(outer, grammar), at.startIndex);
  // The parser was given one more line end than the text has.
  let end = Math.min((declaration.last ?? outer).endIndex, source.getText().length);
  while (end > at.endIndex && /\s/.test(source.getText().charAt(end - 1))) end--;
  if (source.getText().charAt(end) === grammar.terminator) end++;
  const range = rangeOf(source, start, end);
  const body = declaration.body ?? field(node, 'body');
  const head = source.getText().slice(signatureStart(outer, grammar) ?? start, body?.startIndex ?? end);
  return {
    name: asShortLine(declaration.name?.trim() || source.getText().slice(at.startIndex, at.endIndex), MAX_NAME),
    kind: kindNumber(kind) as SymbolKind,
    detail: (body ? tidySignature(head) : signatureFromText(head)) ?? undefined,
    docstring: declaration.docstring ?? docComment(source, range.start, comments),
    range,
    selectionRange: rangeOf(source, at.startIndex, at.endIndex),
    children: [],
  };
}

function declarationsOf(node: Node, grammar: Grammar, scope: Scope): Declaration[] {
  const rule = grammar.rules[node.type];
  if (!rule || scope.depth >= MAX_DEPTH) return [];
  const found = typeof rule === 'string' ? declare(rule, field(node, 'name')) : rule(node, scope);
  // Error recovery invents nodes without text.
  return [found ?? []].flat().filter(({ kind, at }) => at.text.trim() && !(scope.local && isData(kind)));
}

export const symbolTypesOf = ({ rules, code = [] }: Grammar): string[] => [...Object.keys(rules), ...code];

/** Takes the named nodes of those types in source order, and nests their symbols by their extent. */
export function readTree(nodes: readonly Node[], file: File): OutlineSymbol[] {
  const { grammar } = file;
  const top: Scope = { owner: null, local: false, end: Number.POSITIVE_INFINITY, depth: 0, symbols: [] };
  const open: Scope[] = [];
  for (const node of nodes) {
    while (node.startIndex >= (open.at(-1) ?? top).end) open.pop();
    const scope = open.at(-1) ?? top;
    const declarations = declarationsOf(node, grammar, scope);
    for (const declaration of declarations) {
      const own = declaration.node ?? node;
      const symbol = toSymbol(declaration, own, withWrappers(own, grammar), file);
      scope.symbols.push(symbol);
      if (declarations.length > 1 || own.startIndex > node.startIndex) continue;
      const local = isCallable(declaration.kind);
      open.push({
        owner: declaration,
        local,
        end: (declaration.last ?? own).endIndex,
        depth: scope.depth + 1,
        symbols: symbol.children,
      });
    }
    if (grammar.code?.includes(node.type)) open.push({ ...(open.at(-1) ?? top), local: true, end: node.endIndex });
  }
  return top.symbols;
}
