/** `sure` where the test is clearly closer to this criterion than to any other. */
export type Tie = 'sure' | 'likely';

export interface Scored {
  /** 1 is one rare word in the test's code. */
  score: number;
  /** Its title has a word of the criterion, or of the criterion's code. */
  byTitle: boolean;
}

interface Pair extends Scored {
  criterion: number;
  test: number;
  /** Its share of the test's best score. */
  near: number;
  isSure: boolean;
  /** The score, weighed by how well the test's place agrees with the criterion's. */
  placed: number;
  standing: number;
}

const LEAST = { titled: 0.6, untitled: 1.2, sure: 1.5 };
const NEAR = { first: 0.35, further: 0.8, shared: 0.5 };
const CLEAR_LEAD = 1.25;
/** Tests are mostly written in the order of the criteria. This is what the same place counts, and the farthest. */
const PLACE = { same: 1.4, farthest: 0.6 };

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Each item's place from 0 to 1, among those that have a score. */
function placesOf(sums: readonly number[]): number[] {
  const count = sums.filter(Boolean).length;
  let before = 0;
  return sums.map((each) => (each ? (before++ + 0.5) / count : 0));
}

function pairsOf(table: readonly (readonly Scored[])[]): Pair[] {
  const columns = (table[0] ?? []).map((_, test) => table.map((row) => row[test]?.score ?? 0).sort((a, b) => b - a));
  const [rowSums, columnSums] = [table.map((row) => sum(row.map(({ score }) => score))), columns.map(sum)];
  const [rowPlaces, columnPlaces] = [placesOf(rowSums), placesOf(columnSums)];
  return table.flatMap((row, criterion) =>
    row.flatMap(({ score, byTitle }, test) => {
      if (score === 0) return [];
      const [best = 0, second = 0] = columns[test] ?? [];
      const apart = Math.abs((rowPlaces[criterion] ?? 0) - (columnPlaces[test] ?? 0));
      const placed = score * Math.max(PLACE.farthest, PLACE.same - 2 * apart);
      // A long test, or a wordy criterion, is close to everything.
      const standing = placed / Math.sqrt((rowSums[criterion] ?? 0) * (columnSums[test] ?? 0));
      const isSure = score === best && score >= LEAST.sure && score >= CLEAR_LEAD * second;
      return { criterion, test, score, byTitle, near: score / best, isSure, placed, standing };
    }),
  );
}

/**
 * Decides which tests are about which criteria, from a score for each criterion (a row) and each test (a column).
 * Tests seldom use a ticket's words, but a change's tests mostly take its criteria one by one. So each criterion first
 * gets a test of its own, on little evidence, and any further tie needs more.
 */
export function pairUp(table: readonly (readonly Scored[])[]): (Tie | null)[][] {
  const pairs = pairsOf(table)
    .filter(({ placed, byTitle, isSure }) => isSure || placed >= LEAST[byTitle ? 'titled' : 'untitled'])
    .sort((a, b) => b.standing - a.standing);
  const ties = table.map((row) => row.map((): Tie | null => null));
  const [served, used] = [new Set<number>(), new Set<number>()];
  const tieEach = (fits: (pair: Pair) => boolean) => {
    for (const pair of pairs) {
      if (!fits(pair)) continue;
      ties[pair.criterion]?.splice(pair.test, 1, pair.isSure ? 'sure' : 'likely');
      served.add(pair.criterion);
      used.add(pair.test);
    }
  };
  const isStrong = ({ score, byTitle }: Pair) => byTitle && score >= LEAST.sure;
  tieEach(({ criterion, test, near }) => !served.has(criterion) && !used.has(test) && near >= NEAR.first);
  tieEach((pair) => !used.has(pair.test) && (pair.isSure || (isStrong(pair) && pair.near >= NEAR.further)));
  // One test often checks several things.
  tieEach((pair) => !served.has(pair.criterion) && (pair.isSure || (isStrong(pair) && pair.near >= NEAR.shared)));
  return ties;
}
