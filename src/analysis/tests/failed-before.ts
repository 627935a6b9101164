import { type Findings, type Verdict, withTested } from '../../domain/verdict.ts';

const REASON = 'A test about it failed, and this run has no test report. Run the workflow that has the reports again.';

/** Without a new report, a criterion whose test failed is not known to be met. */
export function withFailuresHeld(findings: Findings, ids: readonly string[] = []): Findings {
  const held = (row: Verdict): Verdict =>
    ids.includes(row.id) ? withTested({ ...row, status: 'unchecked', basis: 'test', reason: REASON }) : row;
  return {
    ...findings,
    tickets: findings.tickets.map((ticket) => ({ ...ticket, criteria: ticket.criteria.map(held) })),
  };
}
