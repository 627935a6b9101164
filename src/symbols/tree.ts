import type { CodeSymbol } from '../domain/symbol.ts';
import { comparePositions, rangeContains } from './positions.ts';

export const inSourceOrder = (symbols: CodeSymbol[]): CodeSymbol[] =>
  symbols.sort((a, b) => comparePositions(a.range.start, b.range.start) || comparePositions(b.range.end, a.range.end));

export function flatten<T extends { children: T[] }>(symbols: readonly T[], all: T[] = []): T[] {
  for (const symbol of symbols) {
    all.push(symbol);
    flatten(symbol.children, all);
  }
  return all;
}

/** Builds the tree anew from the ranges of a flat list. */
export function nest(symbols: CodeSymbol[]): CodeSymbol[] {
  const top: CodeSymbol[] = [];
  const open: CodeSymbol[] = [];
  for (const symbol of inSourceOrder(symbols)) {
    const holds = ({ range }: CodeSymbol) => rangeContains(range, symbol.range) && !rangeContains(symbol.range, range);
    open.length = open.findLastIndex(holds) + 1;
    const copy = { ...symbol, children: [] };
    (open.at(-1)?.children ?? top).push(copy);
    open.push(copy);
  }
  return top;
}
