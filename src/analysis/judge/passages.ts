import type { Change, ChangedFile, ChangedSymbol } from '../../domain/change.ts';
import type { Evidence } from '../../domain/verdict.ts';
import { withoutComments } from '../text/comments.ts';

const CONTEXT_LINES = 3;
const PASSAGE_ROWS = 25;
const ROW_WIDTH = 240;

export interface Row {
  mark: '+' | '-' | ' ';
  /** In base for a removed row, otherwise in head. The model never sees it. */
  line: number;
  text: string;
}

/** A changed symbol as a diff without comments, or one stretch of a long one. */
export interface Passage {
  file: ChangedFile;
  symbol: ChangedSymbol;
  rows: Row[];
}

/** Only a symbol's own code gives context. The neighbours of an import or a changelog entry shift with each rebase. */
function contextOf(symbol: ChangedSymbol, anchors: readonly number[], added: ReadonlySet<number>): number[] {
  if (symbol.name === null || symbol.side === 'base' || symbol.role === 'docs') return [];
  const near = new Set([symbol.startLine]);
  for (const anchor of anchors) {
    for (let line = Math.ceil(anchor - CONTEXT_LINES); line <= anchor + CONTEXT_LINES; line++) near.add(line);
  }
  return [...near].filter((line) => line >= symbol.startLine && line <= symbol.endLine && !added.has(line));
}

function passagesIn(file: ChangedFile): Passage[] {
  const [base, head] = [file.base, file.head].map((side) => (side ? withoutComments(side.path, side.lines) : []));
  const added = new Set(file.symbols.flatMap((symbol) => symbol.added));
  // Where each removed line would stand among the lines of head.
  const gaps = new Map<number, number>();
  for (const { baseStart, baseCount, headStart, headCount } of file.hunks) {
    for (let line = baseStart; line < baseStart + baseCount; line++)
      gaps.set(line, headStart + (headCount ? -0.5 : 0.5));
  }
  const placeOf = (row: Row) => (row.mark === '-' ? (gaps.get(row.line) ?? 0) : row.line);
  const rowsOf = (mark: Row['mark'], lines: readonly number[]): Row[] =>
    lines
      .map((line) => ({ mark, line, text: (mark === '-' ? base : head)?.[line - 1] ?? '' }))
      .map((row) => ({
        ...row,
        text: row.text
          .slice(0, ROW_WIDTH)
          .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')
          .trimEnd(),
      }))
      .filter((row) => row.text);

  return file.symbols.flatMap((symbol) => {
    const changed = [...rowsOf('-', symbol.removed), ...rowsOf('+', symbol.added)];
    const context = rowsOf(' ', contextOf(symbol, changed.map(placeOf), added));
    const rows = [...changed, ...context].sort((a, b) => placeOf(a) - placeOf(b));
    return Array.from({ length: Math.ceil(rows.length / PASSAGE_ROWS) }, (_, index) => ({
      file,
      symbol,
      rows: rows.slice(index * PASSAGE_ROWS, (index + 1) * PASSAGE_ROWS),
    })).filter((passage) => passage.rows.some((row) => row.mark !== ' '));
  });
}

export function passagesOf({ files }: Change): Passage[] {
  return files.flatMap(passagesIn);
}

export function isCited({ file, rows }: Passage, { path, side, start_line, end_line }: Evidence): boolean {
  if (file[side]?.path !== path || start_line === null || end_line === null) return false;
  return rows.some((row) => (row.mark === '-') === (side === 'base') && row.line >= start_line && row.line <= end_line);
}
