import type { Conclusion } from './check.ts';
import type { Overrides } from './overrides.ts';

/** What one run on a pull request leaves for the next. */
export interface PullMemory {
  /** The stored name of its overrides. */
  ledger: Overrides;
  head: { sha: string; seenAt: string };
  /** The last head that got its check. */
  checkedSha: string | null;
  /** A criterion waits for CI. A workflow that never starts sends no event, so the sweep looks again. */
  awaitsCi?: boolean;
  /** Our recent check runs, to be blanked if visibility tightens. */
  checks: number[];
  /** The tickets that any of our reports quoted. */
  quoted: Quoted;
  /** For each ticket, a hash of the standing that its job was last told of. */
  announced: Record<string, string>;
  /** It predates the installation, and nobody has touched it since. */
  quiet: boolean;
}

export interface Quoted {
  tickets: string[];
  inPrivate: boolean;
}

/** One of the pull requests whose head is a given commit. Events on a commit find their pull requests by these. */
export interface HeadEntry {
  key: string;
  /** Whether a criterion depends on CI, or on reviews. */
  needs: {
    ci: boolean;
    reviews: boolean;
    /** False where it has no ticket, so that no test report could matter. */
    reports?: boolean;
  };
  conclusion: Conclusion | null;
}
