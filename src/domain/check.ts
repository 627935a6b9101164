export const CHECK_NAME = 'Acceptance criteria';

/** From best to worst. */
export const CONCLUSIONS = ['success', 'skipped', 'neutral', 'action_required', 'failure'] as const;

export type Conclusion = (typeof CONCLUSIONS)[number];

/** Why enforce mode holds a merge. */
export type Hold =
  | 'contradicted'
  | 'gaps'
  | 'low-score'
  | 'review'
  | 'earlier-only'
  | 'unagreed'
  | 'unchecked'
  | 'unscored'
  | 'no-criteria'
  | 'unreadable'
  | 'no-ticket';

/** What the check says above the report. Title and notices are plain text with code in backticks. */
export interface CheckResult {
  conclusion: Conclusion;
  title: string;
  notices: string[];
}

export function blocksMerge(conclusion: Conclusion): boolean {
  return conclusion === 'failure' || conclusion === 'action_required';
}
