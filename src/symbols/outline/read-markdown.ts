import type { SymbolKind } from 'vscode-languageserver-protocol';
import { kindNumber } from '../kinds.ts';
import { MAX_DETAIL, MAX_DOCSTRING, MAX_NAME, oneLine } from '../limits.ts';
import type { SourceText } from '../source-text.ts';
import type { Found, FoundSymbol } from './found.ts';
import { type Block, markdownBlocks } from './markdown-blocks.ts';

const lineStart = (source: SourceText, line: number): number => source.offsetAt({ line, character: 0 });

const linesOf = (source: SourceText, first: number, last: number): string =>
  source.text.slice(lineStart(source, first), lineStart(source, last + 1));

function toSymbol({ level, first, last }: Block, next: Block | undefined, source: SourceText): FoundSymbol {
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
    name: oneLine(title, MAX_NAME) || marks,
    // As in other Markdown servers.
    kind: kindNumber('string') as SymbolKind,
    detail: oneLine(`${marks} ${title}`, MAX_DETAIL),
    docstring: next?.level === 0 ? oneLine(linesOf(source, next.first, next.last), MAX_DOCSTRING) : null,
    range: source.range(lineStart(source, first), source.text.length),
    selectionRange: source.range(start, start + title.length),
    children: [],
  };
}

/** A heading's range is its whole section, and its docstring the paragraph after it. */
export function readMarkdown(source: SourceText): Found {
  const symbols: FoundSymbol[] = [];
  const open: { level: number; symbol: FoundSymbol }[] = [];
  const closeFrom = (level: number, offset: number) => {
    const end = source.positionAt(source.text.slice(0, offset).trimEnd().length);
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
  closeFrom(1, source.text.length);
  return { symbols, syntaxError: false };
}
