import * as z from 'zod';
import type { Settings } from '../../domain/settings/operator.ts';
import { STATUSES } from '../../domain/verdict.ts';

export const saidSchema = z.object({
  commit: z.string(),
  files: z.string(),
  /** Hashes what is asked, apart from the criteria: the tickets, and how each is shown. */
  question: z.string(),
  rows: z.array(
    z.object({
      id: z.string(),
      status: z.enum(STATUSES),
      cited: z.string(),
      awaitsCi: z.boolean().optional(),
      /** What the row shows of its tests, and whether its status rests on them. */
      tests: z.enum(['passed', 'failed', 'not-run']).optional(),
      byTests: z.boolean().optional(),
    }),
  ),
  reportsAwaited: z.boolean().optional(),
  reportProblem: z.boolean().optional(),
  /** Hashes where values, conditions or tests were changed unasked. Absent where none were. */
  unasked: z.string().optional(),
  outcome: z.string().nullable().optional(),
  score: z.number().nullable(),
  confidence: z.number().nullable(),
  /** How many commands maintainers had given. */
  asked: z.number(),
});

/** The gist of a comment. */
export type Said = z.output<typeof saidSchema>;

export interface Decision {
  write: boolean;
  reason: string;
}

function moved(before: number | null, now: number | null, threshold: number): boolean {
  if (before === null || now === null) return before !== now;
  return Math.abs(now - before) > threshold + 1e-9;
}

/** While CI runs, results are absent or in part. Only a new failure, or the first results at all, are news by then. */
function haveTestsChanged(before: Said, now: Said): boolean {
  const changed = now.rows.filter(({ tests, byTests }, index) => {
    const old = before.rows[index];
    return tests !== old?.tests || byTests !== old?.byTests;
  });
  if (!now.reportsAwaited) return changed.length > 0 || now.reportProblem !== before.reportProblem;
  const isFirst = before.rows.every(({ tests }) => !tests);
  return changed.some(({ tests }) => tests === 'failed' || (tests && isFirst));
}

/** Whether `now` is news to someone who read `before`. */
export function decideWrite(before: Said, now: Said, thresholds: Settings['notifications']): Decision {
  const write = (reason: string): Decision => ({ write: true, reason });
  const hold = (reason: string): Decision => ({ write: false, reason });
  if (now.asked > before.asked) return write('asked');
  const ids = ({ rows }: Said): string => rows.map((row) => row.id).join();
  if (now.question !== before.question || ids(now) !== ids(before)) return write('question-changed');
  const pairs = now.rows.map((row, index) => ({ row, old: before.rows[index] ?? row }));
  if (pairs.some(({ row, old }) => old.status === 'unchecked' && row.status !== 'unchecked')) return write('settled');
  if (haveTestsChanged(before, now)) return write('tests-changed');
  const known = pairs.filter(
    ({ row, old }) => old.status === 'unchecked' || !(row.awaitsCi || (now.reportsAwaited && old.byTests)),
  );
  const differs = known.some(({ row, old }) => row.status !== old.status || row.cited !== old.cited);
  if (differs && now.commit !== before.commit && now.files !== before.files) return write('findings-changed');
  if (now.unasked !== before.unasked && now.files !== before.files) return write('unasked-changed');
  if (known.length < pairs.length) return hold('waiting-for-ci');
  if (before.outcome !== undefined && now.outcome !== before.outcome) return write('outcome-changed');
  if (moved(before.score, now.score, thresholds.score_threshold)) return write('score-moved');
  if (moved(before.confidence, now.confidence, thresholds.confidence_threshold)) return write('confidence-moved');
  if (now.commit === before.commit) return hold('same-commit');
  return hold(now.files === before.files ? 'same-files' : 'same-findings');
}

/** A row that waits for reports still remembers that its test failed, even if the comment is written meanwhile. */
export function withFailuresKept(now: Said, before: Said | null): Said {
  const rows = now.rows.map((row) => {
    const old = row.awaitsCi && now.reportsAwaited ? before?.rows.find(({ id }) => id === row.id) : undefined;
    return old?.tests === 'failed' ? { ...row, tests: old.tests, byTests: old.byTests } : row;
  });
  return { ...now, rows };
}
