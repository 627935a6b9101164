import type { ReviewState } from '../../domain/verdict.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';

const COUNT = /\b(two|three|[2-9]) (?:\w+ )?(?:approv|review|maintainer|peer|developer|engineer|people|member)/i;
const SPELLED: Record<string, number> = { two: 2, three: 3 };

const people = (logins: readonly string[]): string => listed(logins.map(asCode).sort());

export function ruleOnReviews(text: string, reviews: ReviewState | null): RuleResult {
  if (!reviews) return byRule('manual', 'Needs a review, which only a pull request has.');
  const { approvedBy, changesRequestedBy, requested } = reviews;
  if (changesRequestedBy.length > 0) return byRule('contradicted', `${people(changesRequestedBy)} asked for changes.`);
  const count = COUNT.exec(text)?.[1]?.toLowerCase() ?? '1';
  const needed = SPELLED[count] ?? Number(count);
  if (approvedBy.length >= needed) return byRule('evidenced', `Approved by ${people(approvedBy)}.`);
  if (approvedBy.length > 0)
    return byRule('partial', `Approved by ${people(approvedBy)}, but ${needed} approvals are asked for.`);
  return byRule(
    'unchecked',
    requested.length > 0 ? `Waiting for a review by ${people(requested)}.` : 'No approval yet.',
  );
}
