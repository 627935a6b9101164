import { blocksMerge, type CheckResult, CONCLUSIONS, type Conclusion } from '../../domain/check.ts';
import type { Overrides } from '../../domain/overrides.ts';

/** Lets a maintainer's `/pass` of this very commit overrule whatever holds it. */
export function withPass(outcome: CheckResult, { pass }: Overrides, headSha: string): CheckResult {
  if (!blocksMerge(outcome.conclusion)) return outcome;
  if (pass?.headSha !== headSha) {
    const hint = 'A maintainer other than the author can pass this commit with `/pass why`.';
    return { ...outcome, notices: [...outcome.notices, hint] };
  }
  const notices = [`Passed by ${pass.by}: ${pass.why}`];
  return { conclusion: 'success', title: `Passed by ${pass.by} · ${outcome.title}`, notices };
}

/** A check belongs to a commit, so pull requests that share one get the worst of their conclusions. */
export function withSiblings(
  own: CheckResult,
  siblings: readonly { key: string; conclusion: Conclusion }[],
): CheckResult {
  const rank = (conclusion: Conclusion): number => CONCLUSIONS.indexOf(conclusion);
  const [worst] = siblings.toSorted((a, b) => rank(b.conclusion) - rank(a.conclusion));
  if (!worst || rank(worst.conclusion) <= rank(own.conclusion)) return own;
  const notice = `\`${worst.key}\` has the same head commit and does not pass, so this check does not either.`;
  return { ...own, conclusion: worst.conclusion, notices: [notice, ...own.notices] };
}

/** The check of a run that could not finish. `neutral` would let an enforced merge through. */
export function couldNotCheck(cause: string, enforce: boolean): CheckResult {
  return {
    conclusion: enforce ? 'action_required' : 'neutral',
    title: 'Could not check',
    notices: [cause, 'To try again, comment `/reverify` or re-run this check.'],
  };
}
