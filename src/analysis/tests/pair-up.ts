/** `sure` where the test is clearly closer to this criterion than to any other. */
export type Tie = 'sure' | 'likely';

/** A score of 1 is one rare word in a test's code. */
const LEAST = { paired: 0.6, further: 1.2, sure: 1.5 };
/** How near a score must come to the test's best one. One test often checks several things. */
const NEAR = { paired: 0.35, further: 0.8, shared: 0.5 };
const CLEAR_LEAD = 1.25;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/**
 * Decides which tests are about which criteria, from a score for each criterion (a row) and each test (a column).
 * Tests seldom use a ticket's words, but a change's tests mostly take its criteria one by one. So each criterion first
 * gets a test of its own, on little evidence, and any further tie needs more.
 */
export function pairUp(scores: readonly (readonly number[])[]): (Tie | null)[][] {
  const columns = (scores[0] ?? []).map((_, test) => scores.map((row) => row[test] ?? 0));
  const [rowSums, columnSums] = [scores.map(sum), columns.map(sum)];
  const leaders = columns.map((column) => column.toSorted((a, b) => b - a));
  const pairs = scores
    .flatMap((row, criterion) =>
      row.flatMap((score, test) => {
        const [best = 0, second = 0] = leaders[test] ?? [];
        // A long test, or a wordy criterion, is close to everything.
        const standing = score / Math.sqrt((rowSums[criterion] ?? 0) * (columnSums[test] ?? 0));
        const isSure = score >= LEAST.sure && score >= CLEAR_LEAD * second && score === best;
        return score >= LEAST.paired ? { criterion, test, score, standing, near: score / best, isSure } : [];
      }),
    )
    .sort((a, b) => b.standing - a.standing);

  const ties = scores.map((row) => row.map((): Tie | null => null));
  const [served, used] = [new Set<number>(), new Set<number>()];
  const tieEach = (fits: (pair: (typeof pairs)[number]) => boolean) => {
    for (const pair of pairs) {
      if (!fits(pair)) continue;
      ties[pair.criterion]?.splice(pair.test, 1, pair.isSure ? 'sure' : 'likely');
      served.add(pair.criterion);
      used.add(pair.test);
    }
  };
  tieEach(({ criterion, test, near }) => !served.has(criterion) && !used.has(test) && near >= NEAR.paired);
  tieEach(
    ({ test, score, near, isSure }) => isSure || (!used.has(test) && score >= LEAST.further && near >= NEAR.further),
  );
  tieEach(({ criterion, score, near }) => !served.has(criterion) && score >= LEAST.further && near >= NEAR.shared);
  return ties;
}
