import type { Unread } from '../domain/change.ts';
import { outcomeOf } from '../domain/outcome.ts';
import type { TicketResult, Verification } from '../domain/record.ts';
import type { Findings, Status, Verdict, VerificationResult } from '../domain/verdict.ts';
import { confidenceOf, isViolated, rowsOf, scoreOf } from './score.ts';

/** How each row differs from the row with its id in an earlier result. */
export function changesSince(
  before: readonly { id: string; status: Status }[],
  rows: readonly Verdict[],
): VerificationResult['changes'] {
  const statuses = new Map(before.map(({ id, status }) => [id, status]));
  return rows
    .map(({ id, number, status }) => ({ criterion: number, from: statuses.get(id) ?? null, to: status }))
    .filter(({ from, to }) => from !== to);
}

/** Adds the figures that follow from the final verdicts. */
export function summarise(
  tickets: TicketResult[],
  { recommendations, unexplained, model_usage }: Omit<Findings, 'tickets'>,
  unread: Unread[],
  previous: Verification | null,
): Verification['verification_result'] {
  const rows = rowsOf({ tickets });
  return {
    outcome: outcomeOf(rows),
    compliance_score: scoreOf(rows),
    confidence: confidenceOf(rows),
    tickets,
    violations: rows
      .filter((row) => isViolated(row.status))
      .map((row) => ({ criterion: row.number, message: row.reason })),
    recommendations,
    changes: previous ? changesSince(rowsOf(previous.verification_result), rows) : [],
    unexplained,
    unread,
    ...(model_usage && { model_usage }),
  };
}
