import type { SymbolKind } from 'vscode-languageserver-protocol';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { kindNumber } from '../kinds.ts';
import { asShortLine, MAX_DETAIL, MAX_DOCSTRING, MAX_NAME } from '../limits.ts';
import { rangeOf } from '../positions.ts';
import { type MarkdownBlock, markdownBlocks } from './markdown-blocks.ts';
import type { OutlineSymbol, ParsedDocument } from './protocol.ts';

const lineStart = (source: TextDocument, line: number): number => source.offsetAt({ line, character: 0 });

const linesOf = (source: TextDocument, first: number, last: number): string =>
  source.getText().slice(lineStart(source, first), lineStart(source, last + 1));

function toSymbol(
  { level, first, last }: MarkdownBlock,
  next: MarkdownBlock | undefined,
  source: TextDocument,
): OutlineSymbol {
  const underlined = last > first;
  const raw = linesOf(source, first, underlined ? last - 1 : last)
    .slice(0, MAX_DETAIL * 4)
    .trimEnd();
  const title = (
    underlined
      ? raw
      : raw
          .trimStart()
          .slice(level)
          .replace(/[ \t]#+$/, '')
  ).trim();
  const start = lineStart(source, first) + (title ? raw.indexOf(title, underlined ? 0 : raw.indexOf('#') + level) : 0);
  const marks = '#'.repeat(level);
  return {
    name: asShortLine(title, MAX_NAME) || marks,
    // As in other Markdown servers.
    kind: kindNumber('string') as SymbolKind,
    detail: asShortLine(`${marks} ${title}`, MAX_DETAIL),
    docstring: next?.level === 0 ? asShortLine(linesOf(source, next.first, next.last), MAX_DOCSTRING) : null,
    range: rangeOf(source, lineStart(source, first), source.getText().length),
    selectionRange: rangeOf(source, start, start + title.length),
    children: [],
  };
}

/** A heading's range is its whole section, and its docstring the paragraph after it. */
export function readHeadings(source: TextDocument): ParsedDocument {
  const symbols: OutlineSymbol[] = [];
  const open: { level: number; symbol: OutlineSymbol }[] = [];
  const closeFrom = (level: number, offset: number) => {
    const end = source.positionAt(source.getText().slice(0, offset).trimEnd().length);
    const index = open.findIndex((section) => section.level >= level);
    for (const { symbol } of index < 0 ? [] : open.splice(index)) symbol.range.end = end;
  };
  const blocks = markdownBlocks(source);
  for (const [index, block] of blocks.entries()) {
    if (block.level === 0) continue;
    closeFrom(block.level, lineStart(source, block.first));
    const symbol = toSymbol(block, blocks[index + 1], source);
    (open.at(-1)?.symbol.children ?? symbols).push(symbol);
    open.push({ level: block.level, symbol });
  }
  closeFrom(1, source.getText().length);
  return { symbols, incomplete: false, comments: null };
}
