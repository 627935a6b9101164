import type { CodeSymbol } from '../../domain/symbol.ts';
import { pageOf, type Weighed } from './paging.ts';

function toDepth(symbols: CodeSymbol[], depth: number): CodeSymbol[] {
  return depth < 1 ? [] : symbols.map((symbol) => ({ ...symbol, children: toDepth(symbol.children, depth - 1) }));
}

function weigh(symbols: CodeSymbol[], entries: Weighed<CodeSymbol>[]): number {
  let total = 0;
  for (const symbol of symbols) {
    const entry: Weighed<CodeSymbol> = { item: symbol, size: JSON.stringify({ ...symbol, children: [] }).length };
    entries.push(entry);
    entry.groupSize = entry.size + weigh(symbol.children, entries);
    total += entry.groupSize;
  }
  return total;
}

function keep(symbols: CodeSymbol[], onPage: Set<CodeSymbol>): CodeSymbol[] {
  return symbols.flatMap((symbol) => {
    const children = keep(symbol.children, onPage);
    return onPage.has(symbol) || children.length > 0 ? { ...symbol, children } : [];
  });
}

/** Only a symbol that is larger than a page is split. It then heads each page of its children. */
export function pageSymbols(all: CodeSymbol[], maxDepth = Number.POSITIVE_INFINITY, cursor?: string) {
  const symbols = toDepth(all, maxDepth);
  const entries: Weighed<CodeSymbol>[] = [];
  weigh(symbols, entries);
  const { items, next_cursor } = pageOf(entries, symbols, cursor);
  return { next_cursor, symbols: keep(symbols, new Set(items)) };
}
