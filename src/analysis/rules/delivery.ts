import { DELIVERY_CHECKS } from '../checks/all.ts';
import type { LocatedCriterion } from '../checks/check.ts';
import type { RuleResult } from './result.ts';

const FLAW_CONFIDENCE = 0.85;

/** What matching found stands only if no check finds a flaw in it. A doubt goes to a person, and is no flaw. */
export function afterChecks(matched: RuleResult, located: LocatedCriterion): RuleResult {
  const answers = DELIVERY_CHECKS.filter(({ appliesTo }) => appliesTo.includes(located.parsed.kind)).map((check) =>
    check.inspect(located),
  );
  const flaws = answers.filter((answer) => answer !== null && answer !== 'agrees');
  const found = flaws.find(({ status }) => status !== 'manual') ?? flaws[0];
  if (!found) return answers.includes('agrees') ? { ...matched, checked: true } : matched;
  const { status, reason, kind, path, line } = found;
  if (status === 'manual') return { ...matched, status, reason, confidence: 0.5 };
  return { ...matched, status, reason, confidence: FLAW_CONFIDENCE, flaw: { kind, path, line } };
}
