import { readToken, singleTermsOf } from '../text/terms.ts';

/** What the repository's paths tell about a word, without reading a file. */
export interface TreeIndex {
  /** The share of paths that hold the term. */
  frequency(term: string): number;
  /** Whether a source file or a folder goes by this name. */
  isPlace(term: string): boolean;
}

/** Keeps a word from looking common because the repository is small. */
const ASSUMED_PATHS = 30;
const NO_SOURCE = /\.md$|test/;

export function indexTree(paths: readonly string[], wanted: ReadonlySet<string>): TreeIndex {
  const counts = new Map<string, number>();
  const places = new Set<string>();
  const byName = new Map<string, string[]>();
  const wantedIn = (name: string): string[] => {
    const terms = byName.get(name) ?? [...singleTermsOf(name)].filter((term) => wanted.has(term));
    byName.set(name, terms);
    return terms;
  };

  for (const path of paths) {
    const names = path.split('/').filter((name) => wantedIn(name).length > 0);
    for (const term of new Set(names.flatMap(wantedIn))) counts.set(term, (counts.get(term) ?? 0) + 1);
    if (NO_SOURCE.test(path)) continue;
    for (const name of names) {
      const { compound, words } = readToken(name.replace(/\.\w+$/, ''));
      places.add(compound ?? words[0]?.stem ?? '');
    }
  }
  return {
    frequency: (term) => (counts.get(term) ?? 0) / (paths.length + ASSUMED_PATHS),
    isPlace: (term) => places.has(term),
  };
}
