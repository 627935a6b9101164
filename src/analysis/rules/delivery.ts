import { DELIVERY_CHECKS } from '../checks/all.ts';
import { type Answer, type LocatedCriterion, worstOf } from '../checks/check.ts';
import { locateClauses } from '../locate/clause-code.ts';
import type { Passage } from '../locate/passages.ts';
import type { CriterionContext } from './context.ts';
import type { RuleResult } from './result.ts';

const FLAW_CONFIDENCE = 0.85;

export function withCode(context: CriterionContext, best: Passage): LocatedCriterion {
  const clauses = locateClauses(context.parsed, context.added, context.index);
  const deciding = [...new Set([best, ...clauses.flatMap(({ statements }) => statements[0]?.passage ?? [])])];
  return { ...context, best, deciding, clauses };
}

export function runChecks(located: LocatedCriterion): Answer {
  const checks = DELIVERY_CHECKS.filter(({ appliesTo }) => appliesTo.includes(located.parsed.kind));
  return worstOf(checks.map((check) => check.inspect(located)));
}

/** What matching found stands only if no check finds a flaw in it. A doubt goes to a person, and is no flaw. */
export function withAnswer(matched: RuleResult, answer: Answer): RuleResult {
  if (answer === null || answer === 'agrees') return { ...matched, checked: answer === 'agrees' };
  const { status, reason, kind, path, line } = answer;
  if (status === 'manual') return { ...matched, status, reason, confidence: 0.5 };
  return { ...matched, status, reason, confidence: FLAW_CONFIDENCE, flaw: { kind, path, line } };
}
