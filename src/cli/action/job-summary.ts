import { CHECK_NAME } from '../../domain/check.ts';
import type { PullRun } from '../../jobs/pull/open-pull.ts';
import { renderNotices } from '../../report/markdown.ts';
import { sentence } from '../../report/markdown-text.ts';

export const NOT_WRITTEN =
  'This run may not write to the pull request, so its report is in the job summary. Give the job `checks: write` and `pull-requests: write`, and for forks run it on `workflow_run`, as docs/action.md shows.';

/** A job summary can never be withdrawn, so it quotes the report only where no check or comment could. */
export function jobSummaryOf({ check, refused }: PullRun, warnings: readonly string[]): string {
  const report = refused.length ? check.summary : `The report is in the check named "${CHECK_NAME}".`;
  return `${[`### ${sentence(check.title)}`, report, renderNotices(warnings)].filter(Boolean).join('\n\n')}\n\n`;
}
