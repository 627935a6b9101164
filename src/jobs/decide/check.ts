import { withPass, withSiblings } from '../../analysis/policy/final-check.ts';
import type { CheckResult } from '../../domain/check.ts';
import type { Annotation, CheckContent, OwnCheck } from '../../domain/forge.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { Overrides } from '../../domain/overrides.ts';
import type { HeadEntry } from '../../domain/pull-memory.ts';
import { type Report, renderMarkdown, renderNotices } from '../../report/markdown.ts';
import type { HeadFacts, PullBasics } from '../facts.ts';
import type { Plan, PlannedCheck } from '../plan.ts';

export interface CheckToShow {
  own: CheckResult;
  ledger: Overrides;
  needs: HeadEntry['needs'];
  /** Without it, the check shows only its result. */
  report?: Omit<Report, 'notices'>;
  annotations?: Annotation[];
  /** A re-run gets a new check run. */
  anew?: boolean;
}

export type CheckPlan = Required<Pick<Plan, 'head' | 'check' | 'mergeGroupChecks'>>;

/**
 * A run's external id hashes what it says, less its times, so no state is needed to tell whether it is current.
 * GitHub only appends annotations, so other annotations take a new run.
 */
function planCheck(
  sha: string,
  content: Omit<CheckContent, 'externalId'>,
  gist: unknown,
  latest?: OwnCheck,
): PlannedCheck {
  const marks = shortHashOf(content.annotations);
  const externalId = `${marks}.${shortHashOf([content.conclusion, content.title, gist])}`;
  return {
    sha,
    content: { ...content, externalId },
    existing: latest?.externalId.startsWith(marks) ? latest : undefined,
  };
}

/** The check of the head, and of any merge group that waits for it. */
export function decideCheck(
  { key, pull, enforce, checks }: PullBasics,
  { concluded, siblings, mergeGroups }: HeadFacts,
  { own, ledger, needs, report, annotations = [], anew }: CheckToShow,
): CheckPlan {
  const passed = withPass(own, ledger, pull.headSha);
  const unknown = enforce ? 'action_required' : passed.conclusion;
  const { conclusion, title, notices } = withSiblings(
    passed,
    siblings.map((sibling) => ({ ...sibling, conclusion: sibling.conclusion ?? unknown })),
  );
  const summary = report ? renderMarkdown({ ...report, notices }) : renderNotices(notices);
  const gist = [notices, report ? { ...report.record.verification_result, changes: [] } : null, ledger.asked];
  // The queue's commit has other line numbers, and its run is never blanked, so it gets the result alone.
  const queued = {
    conclusion,
    title,
    summary: `This is the result for the pull request's head, ${pull.headSha}.`,
    annotations: [],
  };
  return {
    head: {
      entry: { key, needs, conclusion: passed.conclusion },
      wake: concluded === passed.conclusion ? null : siblings.map((sibling) => sibling.key),
    },
    check: planCheck(pull.headSha, { conclusion, title, summary, annotations }, gist, anew ? undefined : checks.at(-1)),
    mergeGroupChecks: mergeGroups.map(({ sha, latest }) => planCheck(sha, queued, gist, latest)),
  };
}
