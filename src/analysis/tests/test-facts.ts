import type { ReportedTest, TestResult } from '../../domain/test-results.ts';
import type { Codebase } from '../code/codebase.ts';
import { hollownessOf } from '../code/test-worth.ts';
import type { ChangeIndex } from '../locate/change-index.ts';
import type { LocatedChange } from '../locate/locate.ts';
import { LineCoverage } from './line-coverage.ts';
import { ReportPaths } from './report-paths.ts';
import { ReportedRuns } from './reported-runs.ts';
import { type SourceTest, sourceTests } from './source-tests.ts';
import { type TestWords, wordsOfTest } from './test-words.ts';

/** A huge change costs no more than a large one. Changed tests come first, and without reports they alone count. */
const MOST_TESTS = 1000;

/** A test in the source, with what the reports say of it. */
export interface KnownTest extends SourceTest, TestWords {
  /** Null where no report lists it. */
  result: TestResult | null;
  message: string | undefined;
  /** It ran, and asserts nothing about the code. */
  hollow: boolean;
}

export interface TestFacts {
  tests: readonly KnownTest[];
  coverage: LineCoverage;
  code: Codebase;
}

/** Any failure wins, since a runner lists each rerun and each row of a table. Jest reports a `todo` as a pass. */
function resultOf(runs: readonly ReportedTest[], { skippedAt }: SourceTest): TestResult | null {
  if (runs.length === 0) return null;
  if (runs.some(({ result }) => result === 'failed')) return 'failed';
  return skippedAt === null && runs.some(({ result }) => result === 'passed') ? 'passed' : 'skipped';
}

/** A test with subtests is only their group, and fails with them. It counts by itself if it alone failed. */
function isOnlyGroup(test: KnownTest, all: readonly KnownTest[]): boolean {
  const { line, endLine } = test.fact.node;
  const inner = all.filter(
    ({ path, fact: { node } }) => path === test.path && line < node.line && node.endLine <= endLine,
  );
  return inner.length > 0 && (test.result !== 'failed' || inner.some(({ result }) => result === 'failed'));
}

function knownTests(code: Codebase, index: ChangeIndex, reported: readonly ReportedTest[]): KnownTest[] {
  const all = sourceTests(code);
  const reports = reported.length > 0 ? new ReportedRuns(reported, new ReportPaths(code.change.treePaths), all) : null;
  return all
    .filter(({ changed }) => changed || reports)
    .toSorted((a, b) => Number(b.changed) - Number(a.changed))
    .slice(0, MOST_TESTS)
    .map((test) => {
      const runs = reports?.of(test) ?? [];
      return {
        ...test,
        ...wordsOfTest(test, code, index, runs.length > 0),
        result: resultOf(runs, test),
        message: runs.find(({ message }) => message)?.message,
        hollow: runs.length > 0 && test.skippedAt === null && hollownessOf(test, code) !== null,
      };
    })
    .filter((test, _, tests) => !isOnlyGroup(test, tests));
}

export function testFactsOf({ code, index, question: { reports } }: LocatedChange): TestFacts {
  return {
    tests: knownTests(code, index, reports?.tests ?? []),
    coverage: new LineCoverage(reports?.coverage ?? [], code),
    code,
  };
}
