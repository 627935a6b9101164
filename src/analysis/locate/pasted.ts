import { LONGEST_CRITERION, QUOTED } from '../criterion/clauses.ts';

const RUN = 5;
const SHORTEST_RUN = 3;
const WORD = /[\p{L}\p{N}_]+/gu;

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

export interface NumberedLine {
  number: number;
  text: string;
}

/**
 * Returns a function that finds the lines which repeat a criterion word for word, however they are wrapped.
 * What a criterion quotes belongs in the code, so only runs that hold its own prose count.
 */
export function pasteFinder(criteria: readonly { text: string; code: readonly string[] }[]) {
  const runs = new Map<string, number[]>();
  const lengths = new Set<number>();
  const vocabulary = new Set<string>();
  const totals = criteria.map(({ text: whole, code }, owner) => {
    const text = whole.slice(0, LONGEST_CRITERION);
    const words = wordsOf(text);
    const quoted = new Set([...code, ...(text.match(QUOTED) ?? [])].flatMap(wordsOf));
    const length = Math.min(RUN, words.length);
    if (length < SHORTEST_RUN || words.filter((word) => !quoted.has(word)).length < 2) return 0;
    lengths.add(length);
    for (const word of words) vocabulary.add(word);
    const own = new Set(words.slice(length - 1).map((_, at) => words.slice(at, at + length).join(' ')));
    for (const run of own) runs.set(run, [...(runs.get(run) ?? []), owner]);
    const prose = [...own].filter((run) => run.split(' ').some((word) => !quoted.has(word)));
    return own.size - prose.length / 4;
  });

  return (lines: readonly NumberedLine[]): Set<number> => {
    const found = totals.map(() => ({ runs: new Set<string>(), lines: [] as number[] }));
    let recent: NumberedLine[] = [];
    for (const { number, text } of lines) {
      for (const word of wordsOf(text)) {
        recent = vocabulary.has(word) ? [...recent.slice(1 - RUN), { number, text: word }] : [];
        for (const length of lengths) {
          if (recent.length < length) continue;
          const tail = recent.slice(-length);
          const run = tail.map((each) => each.text).join(' ');
          for (const owner of runs.get(run) ?? []) {
            found[owner]?.runs.add(run);
            found[owner]?.lines.push(...tail.map((each) => each.number));
          }
        }
      }
    }
    return new Set(found.flatMap((each, owner) => (each.runs.size >= (totals[owner] ?? 0) ? each.lines : [])));
  };
}

export type PasteFinder = ReturnType<typeof pasteFinder>;
