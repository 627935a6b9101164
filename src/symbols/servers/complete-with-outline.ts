import type { CodeSymbol, ParsedFile } from '../../domain/symbol.ts';
import { isData } from '../kinds.ts';
import { flatten, nest } from '../tree.ts';

const nameEnd = ({ selection_range: { end } }: CodeSymbol): string => `${end.line}:${end.character}`;

/**
 * Servers omit definitions (overloads, inactive branches, subtests), give no docstrings, and hide syntax errors.
 * The outline of the same text supplies these. Its extents are exact, so they also give a flat reply its nesting.
 */
export function completeWithOutline(reading: ParsedFile, outline: ParsedFile): ParsedFile {
  const unmatched = new Map(flatten(outline.symbols).map((symbol) => [nameEnd(symbol), symbol]));
  const listed = flatten(reading.symbols).map((symbol) => {
    const twin = unmatched.get(nameEnd(symbol));
    unmatched.delete(nameEnd(symbol));
    return twin ? { ...twin, kind: symbol.kind } : symbol;
  });
  const omitted = [...unmatched.values()].filter(({ kind }) => !isData(kind));
  return { ...outline, symbols: nest([...listed, ...omitted]) };
}
