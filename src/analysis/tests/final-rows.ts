import { isBinding } from '../../domain/ticket.ts';
import { type Findings, provesSomething, type Question, type Verdict, withTested } from '../../domain/verdict.ts';
import { codebaseOf } from '../code/codebase.ts';
import { kindOf } from '../criterion/kind.ts';
import { asCode } from '../rules/result.ts';
import { LineCoverage } from './line-coverage.ts';
import { asTestName } from './test-name.ts';

/** The repository's `require_tests`. `awaited` says why reports may be still to come. */
export interface TestsRequired {
  awaited: string | null;
}

function withCoverage(row: Verdict, coverage: LineCoverage): Verdict {
  const [cited] = row.status === 'missing' ? [] : row.evidence;
  const executed = coverage.executed(cited);
  if (executed !== false || !cited) return withTested({ ...row, executed });
  const lines = `${cited.path}:${cited.start_line}${cited.end_line === cited.start_line ? '' : `-${cited.end_line}`}`;
  return withTested({ ...row, executed, reason: `${row.reason} No test ran these lines: ${asCode(lines)}.` });
}

/** Documentation, settings, a removal and a person's approval need no test. */
function lacksTest({ status, origin, text, evidence: [cited], tests, executed }: Verdict): boolean {
  const isOpen = (status === 'evidenced' || status === 'manual') && isBinding(origin);
  const isCode = cited?.side === 'head' && (cited.role === 'code' || cited.role === 'test');
  const proven = tests.some(provesSomething) && executed !== false;
  return isOpen && isCode && !proven && ['behaviour', 'prohibition', 'tests'].includes(kindOf(text));
}

function whyUntested({ tests, executed }: Verdict, reports: Question['reports']): string {
  const [test] = tests;
  if (executed === false) return 'no test ran its code';
  if (!reports?.tests.length) return 'no test report was found';
  if (!test) return 'no test is about it';
  const fault = test.hollow ? 'proves nothing' : test.result === 'skipped' ? 'was skipped' : 'is in no report';
  return `${asTestName(test)} ${fault}`;
}

function withRequirement(row: Verdict, { awaited }: TestsRequired, reports: Question['reports']): Verdict {
  if (!lacksTest(row)) return row;
  // A report that could not be read is not a test that is lacking.
  const unknown = awaited ?? (reports?.problems.length ? 'a report could not be used' : null);
  const reason = `${row.reason} This repository requires a passing test, and ${unknown ?? whyUntested(row, reports)}.`;
  return withTested({ ...row, status: unknown ? 'unchecked' : 'partial', basis: 'test', reason });
}

/** The last step, after any model, which may have cited other lines: what ran, and what lacks a required test. */
export function withTestOutcome(
  findings: Findings,
  { change, reports }: Question,
  required: TestsRequired | null,
): Findings {
  if (!reports && !required) return findings;
  const coverage = new LineCoverage(reports?.coverage ?? [], codebaseOf(change));
  const settle = (row: Verdict) => {
    const covered = withCoverage(row, coverage);
    return required ? withRequirement(covered, required, reports) : covered;
  };
  return {
    ...findings,
    tickets: findings.tickets.map((ticket) => ({ ...ticket, criteria: ticket.criteria.map(settle) })),
  };
}
