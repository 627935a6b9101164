import type { FilePair } from './load-files.ts';

const DATA_FILE = /\.(?:jsonc?|ya?ml|toml|sql|css)$/i;

// Both versions together. Larger files are fixtures, dumps or translations, whose outlines cost much and say little.
const MAX_FILE_BYTES = 200_000;
const MAX_TOTAL_BYTES = 1_000_000;

const sizeOf = ({ base, head }: FilePair): number => (base?.size ?? 0) + (head?.size ?? 0);

export const isData = ({ base, head }: FilePair): boolean => DATA_FILE.test((head ?? base)?.path ?? '');

/** All source files, and as many data files as are quick to parse, the smallest first. The rest count by their lines. */
export function worthOutlining(pairs: readonly FilePair[]): FilePair[] {
  let total = 0;
  const data = pairs
    .filter((pair) => isData(pair) && sizeOf(pair) <= MAX_FILE_BYTES)
    .sort((a, b) => sizeOf(a) - sizeOf(b))
    .filter((pair) => {
      total += sizeOf(pair);
      return total <= MAX_TOTAL_BYTES;
    });
  return [...pairs.filter((pair) => !isData(pair)), ...data];
}
