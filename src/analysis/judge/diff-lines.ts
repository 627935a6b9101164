import type { ChangedFile, ChangedSymbol } from '../../domain/change.ts';
import type { Evidence } from '../../domain/verdict.ts';
import { type Passage, passagesOfFile } from '../locate/passages.ts';

const CONTEXT_LINES = 3;
const LINE_WIDTH = 240;

export interface DiffLine {
  mark: '+' | '-' | ' ';
  /** In base for a removed line, otherwise in head. The model never sees it. */
  line: number;
  text: string;
}

/** A passage as the model sees it: a diff without comments. */
export interface PassageDiff {
  file: ChangedFile;
  symbol: ChangedSymbol;
  rows: DiffLine[];
}

/** Only a symbol's own code gives context. The neighbours of an import or a changelog entry shift with each rebase. */
function linesNear(symbol: ChangedSymbol, anchors: readonly number[]): number[] {
  if (symbol.name === null || symbol.side === 'base' || symbol.role === 'docs') return [];
  const near = new Set([symbol.startLine]);
  for (const anchor of anchors) {
    for (let line = Math.ceil(anchor - CONTEXT_LINES); line <= anchor + CONTEXT_LINES; line++) near.add(line);
  }
  return [...near].filter((line) => line >= symbol.startLine && line <= symbol.endLine);
}

/** Where a removed line would stand among the lines of head. */
function placeInHead({ hunks }: ChangedFile, { mark, line }: DiffLine): number {
  if (mark !== '-') return line;
  const hunk = hunks.find(({ baseStart, baseCount }) => line >= baseStart && line < baseStart + baseCount);
  return hunk ? hunk.headStart + (hunk.headCount ? -0.5 : 0.5) : 0;
}

export function diffsIn(file: ChangedFile): PassageDiff[] {
  const { passages, base, head } = passagesOfFile(file, () => new Set(), false);
  const added = new Set(file.symbols.flatMap((symbol) => symbol.added));
  const rowAt = (mark: DiffLine['mark'], line: number): DiffLine => {
    const text = (mark === '-' ? base : head)[line - 1] ?? '';
    const printable = text.slice(0, LINE_WIDTH).replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ');
    return { mark, line, text: printable.trimEnd() };
  };
  const diffOf = ({ symbol, ...passage }: Passage): PassageDiff[] => {
    if (!symbol) return [];
    const removed = passage.removed.map(({ number }) => rowAt('-', number));
    const written = passage.added.map(({ number }) => number);
    const near = linesNear(symbol, [...removed.map((row) => placeInHead(file, row)), ...written]);
    const inHead = [...new Set([...written, ...near])].map((line) => rowAt(added.has(line) ? '+' : ' ', line));
    const rows = [...removed, ...inHead].filter((row) => row.text);
    return [{ file, symbol, rows: rows.sort((a, b) => placeInHead(file, a) - placeInHead(file, b)) }];
  };
  return passages.flatMap(diffOf);
}

export function isCited({ file, rows }: PassageDiff, { path, side, start_line, end_line }: Evidence): boolean {
  if (file[side]?.path !== path || start_line === null || end_line === null) return false;
  return rows.some((row) => (row.mark === '-') === (side === 'base') && row.line >= start_line && row.line <= end_line);
}
