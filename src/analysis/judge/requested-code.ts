import { lastName } from '../code/syntax.ts';
import type { DiffFile } from './diff-lines.ts';
import { blocksIn, type Excerpt, excerptAround, excerptOfSymbol, linesBetween } from './excerpts.ts';
import type { Neighbours } from './neighbours.ts';

const LONGEST = 400;
const MOST_DEFINITIONS = 3;

function excerptsOfFile(file: DiffFile): Excerpt[] {
  if (file.lines.length <= LONGEST) return [{ file, places: [...file.lines.keys()] }];
  const changed = file.symbols.map((symbol) => excerptOfSymbol(file, symbol, LONGEST));
  return changed.length > 0 ? changed : [linesBetween(file, 1, LONGEST)];
}

/** What a model gets for a name that it asks for: the file at that path, or the symbol and its callers. */
export function excerptsNamed(name: string, files: ReadonlyMap<string, DiffFile>, neighbours: Neighbours): Excerpt[] {
  const atPath = files.get(name);
  if (atPath) return excerptsOfFile(atPath);
  const word = lastName(name);
  const definitions = [...files.values()].flatMap((file) =>
    (file.head ? blocksIn(file.head) : []).flatMap(({ symbol, start, end }) => {
      if (!symbol || (symbol.name !== name && lastName(symbol.name) !== word)) return [];
      const excerpt = end - start < LONGEST ? linesBetween(file, start, end) : excerptAround(file, symbol.line, 0);
      return { excerpt, isExact: symbol.name === name };
    }),
  );
  const best = definitions.sort((a, b) => Number(b.isExact) - Number(a.isExact)).slice(0, MOST_DEFINITIONS);
  return [...best.map(({ excerpt }) => excerpt), ...neighbours.callersOf(word)];
}
