import type { CodeSymbol, Range } from '../../domain/symbol.ts';

type Span = [startLine: number, startCharacter: number, endLine: number, endCharacter: number];

/** A symbol's ordinal is its place in the list. Parents come before their children. */
export type SymbolRow = [
  parent: number | null,
  depth: number,
  path: string,
  name: string,
  kind: string,
  detail: string | null,
  docstring: string | null,
  spans: [range: Span, selection: Span],
];

const toSpan = ({ start, end }: Range): Span => [start.line, start.character, end.line, end.character];

const toRange = (span: Span): Range => ({
  start: { line: span[0], character: span[1] },
  end: { line: span[2], character: span[3] },
});

export function toRows(symbols: CodeSymbol[], rows: SymbolRow[] = [], parent: number | null = null): SymbolRow[] {
  const above = parent === null ? undefined : rows[parent];
  for (const { name, kind, detail, docstring, range, selection_range, children } of symbols) {
    const [depth, path] = above ? [above[1] + 1, `${above[2]}.${name}`] : [0, name];
    rows.push([parent, depth, path, name, kind, detail, docstring, [toSpan(range), toSpan(selection_range)]]);
    toRows(children, rows, rows.length - 1);
  }
  return rows;
}

export function fromRows(rows: SymbolRow[]): CodeSymbol[] {
  const top: CodeSymbol[] = [];
  const all: CodeSymbol[] = [];
  for (const [parent, , , name, kind, detail, docstring, [range, selection]] of rows) {
    const symbol = {
      name,
      kind,
      detail,
      docstring,
      range: toRange(range),
      selection_range: toRange(selection),
      children: [],
    };
    (parent === null ? top : all[parent]?.children)?.push(symbol);
    all.push(symbol);
  }
  return top;
}
