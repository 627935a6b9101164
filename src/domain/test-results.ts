export type TestResult = 'passed' | 'failed' | 'skipped';

/** One case of a test report, in its runner's own words. */
export interface ReportedTest {
  name: string;
  /** Its class, module, package or file, as the runner has it. Empty where the report gives none. */
  group: string;
  /** A path on the machine that ran it. Most runners give none. */
  file?: string;
  result: TestResult;
  /** The start of a failure's message, as one line. */
  message?: string;
}

/** What one report says of one file of the repository. A line in neither list is unknown. */
export interface FileCoverage {
  path: string;
  ran: number[];
  missed: number[];
  /** The report gives ranges, so blank lines and comments are listed too. */
  inRanges?: boolean;
  /** The lines that each test ran, by an id such as `tests/test_cart.py::TestCart::test_total`. */
  byTest?: Record<string, number[]>;
}

/** What the reports of one commit say. */
export interface TestResults {
  tests: ReportedTest[];
  /** Only of the files that the change touches. A file may be listed by several reports. */
  coverage: FileCoverage[];
  /** One sentence for each report that could not be used, with the cause. */
  problems: string[];
  /** A passing failure caused a problem, so what rests on these is never reused. */
  degraded?: boolean;
}

export function joinResults(all: readonly Partial<TestResults>[]): TestResults {
  return {
    tests: all.flatMap(({ tests = [] }) => tests),
    coverage: all.flatMap(({ coverage = [] }) => coverage),
    problems: all.flatMap(({ problems = [] }) => problems),
    ...(all.some(({ degraded }) => degraded) && { degraded: true }),
  };
}

/** What a reader must know of the repository, to keep only what bears on a change. */
export interface ReportScope {
  /** The repository's files that a reported file may be. `report` is the report's own path, which settles ties. */
  resolve(spellings: readonly string[], report: string): string | null;
  changed: ReadonlySet<string>;
}

/** The reports of one commit, not yet read. */
export interface ReportSource {
  /** Plain data that differs whenever the reports do. */
  identity: unknown;
  /** Why reports may be still to come, as a clause such as "CI is still running". Null if these are all. */
  awaited: string | null;
  /** They come from a fork, which can write what it likes into them. */
  fromFork?: boolean;
  /** Where the reports that an earlier run had are not at hand: the ids of the criteria whose tests failed then. */
  failedBefore?: string[];
  /** Null if there is nothing to read. */
  read: ((scope: ReportScope) => Promise<TestResults>) | null;
}
