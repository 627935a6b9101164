import type { TestResults } from '../../domain/test-results.ts';
import type { TicketVerdicts } from '../../domain/verdict.ts';
import { asCode, listed } from '../rules/result.ts';
import type { TestFacts } from './test-facts.ts';
import { asTestName } from './test-name.ts';

const MOST_PROBLEMS = 3;
const NOT_USED = 'A report was not used.';

export const isReportProblem = (note: string): boolean => note.startsWith(NOT_USED);

/** What a reader must know of the reports, beside what the rows show. */
export function notesOnReports(
  reports: TestResults | undefined,
  { tests, coverage }: TestFacts,
  tickets: readonly TicketVerdicts[],
): string[] {
  if (!reports) return [];
  const notes = reports.problems.slice(0, MOST_PROBLEMS).map((problem) => `${NOT_USED} ${problem}`);
  if (coverage.misfits.length > 0)
    notes.push(
      `The coverage of ${listed(coverage.misfits.map(asCode))} was not used: its lines are not those of this commit.`,
    );
  const changed = tests.filter(({ changed, skippedAt }) => changed && skippedAt === null);
  if (reports.tests.length > 0 && changed.length > 0 && changed.every(({ result }) => result === null))
    notes.push(
      'The test reports list none of the tests in this change. They may be of another commit, or of other tests.',
    );
  const shown = tickets.flatMap(({ criteria }) => criteria.flatMap((row) => row.tests));
  const unshown = changed.filter(
    ({ name, path, result }) => result === 'failed' && !shown.some((each) => each.name === name && each.path === path),
  );
  if (unshown.length > 0)
    notes.push(`${listed(unshown.map(asTestName))} failed, but could not be tied to a criterion.`);
  return notes;
}
