import * as z from 'zod';
import { awaitsCi } from '../../analysis/policy/verdict-signals.ts';
import { rowsOf } from '../../analysis/score.ts';
import { isReportProblem } from '../../analysis/tests/report-notes.ts';
import type { PullRequest } from '../../domain/forge.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { Overrides } from '../../domain/overrides.ts';
import type { TicketResult, VerificationRecord } from '../../domain/record.ts';
import type { Verdict } from '../../domain/verdict.ts';
import { type Said, saidSchema } from './publish-rule.ts';

const ledgerSchema: z.ZodType<Overrides> = z.object({
  heard: z.number(),
  deferred: z.array(z.number()),
  asked: z.number(),
  rulings: z.array(
    z.object({
      comment: z.number(),
      by: z.string(),
      verb: z.enum(['confirm', 'reject', 'waive', 'reset']),
      criterion: z.string(),
      why: z.string(),
      cited: z.array(z.string()).nullable().optional(),
    }),
  ),
  pass: z.object({ by: z.string(), why: z.string(), headSha: z.string() }).nullable(),
  accepted: z.object({ by: z.string(), scope: z.string() }).nullable(),
  shown: z
    .object({
      criteria: z.array(z.string()),
      scope: z.string(),
      commit: z.string().optional(),
      cited: z.record(z.string(), z.array(z.string())).optional(),
    })
    .nullable(),
  seen: z.array(z.object({ ticket: z.string(), hash: z.string(), text: z.string() })).optional(),
  linked: z.array(z.string()),
});

export const pullMarkerSchema = z.object({
  said: saidSchema,
  ledger: ledgerSchema,
  /** The tickets whose words are in the comment or its edit history. */
  quoted: z.object({ tickets: z.array(z.string()), inPrivate: z.boolean() }),
});

/** All that a later run needs if the state is lost. It holds no word of a ticket that the comment may not quote. */
export type PullMarker = z.output<typeof pullMarkerSchema>;

function saidOfTests({ status, basis, tested, tests, executed, evidence }: Verdict): Partial<Said['rows'][number]> {
  const byTests = basis === 'test' && status !== 'unchecked' ? { byTests: true } : {};
  if (basis === 'test' && status === 'contradicted') return { ...byTests, tests: 'failed' };
  if (tested && tests.length > 0) return { ...byTests, tests: 'passed' };
  return executed === false && evidence.length > 0 ? { ...byTests, tests: 'not-run' } : byTests;
}

/** What a report says of a spec outside its rows. A tracker's ticket has nothing of the kind. */
function saidOfSpec({ path, criteria_changes = [], remaining = [], grade }: TicketResult): unknown[] {
  const advice = grade && [grade.quality_score, grade.issues.map(({ rule }) => rule)];
  return path ? [criteria_changes.map(({ was }) => was), remaining.length, advice] : [];
}

/** `record` is the redacted one, so that a citation which readers cannot see is no news. */
export function saidOf(
  record: VerificationRecord,
  withheld: ReadonlyMap<string, string>,
  asked: number,
  reportsAwaited = false,
): Said {
  const result = record.verification_result;
  const rows = rowsOf(result).map((row) => {
    const [first] = row.status === 'missing' ? [] : row.evidence;
    const cited = first ? shortHashOf([first.path, first.symbol]).slice(0, 6) : '';
    return { id: row.id, status: row.status, cited, ...(awaitsCi(row) ? { awaitsCi: true } : {}), ...saidOfTests(row) };
  });
  const edits = result.unexplained.flatMap(({ path, symbol, kind }) => (kind ? [[path, symbol, kind]] : []));
  return {
    commit: record.commit_sha,
    files: record.files_hash.slice(0, 16),
    question: shortHashOf(
      result.tickets.map((ticket) => {
        const { key, partial, error } = ticket;
        return [key, partial, error !== null, withheld.has(key), ...saidOfSpec(ticket)];
      }),
    ),
    rows,
    ...(reportsAwaited && { reportsAwaited }),
    ...(result.recommendations.some(isReportProblem) && { reportProblem: true }),
    unasked: edits.length ? shortHashOf(edits) : undefined,
    outcome: result.outcome,
    score: result.compliance_score,
    confidence: result.confidence,
    asked,
  };
}

/** Names the pull request in a marker's signature, in a way that survives renaming its repository. */
export function placeOf({ number, createdAt }: PullRequest): string {
  return `pull request ${number} of ${createdAt}`;
}
