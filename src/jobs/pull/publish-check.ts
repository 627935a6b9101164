import type { CheckResult } from '../../domain/check.ts';
import type { Annotation, OwnCheck, RepositoryApi } from '../../domain/forge.ts';
import { notesOf, type Task, wasCausedBy } from '../../domain/work.ts';
import { type Report, renderMarkdown, renderNotices } from '../../report/markdown.ts';
import { ensureCheck } from '../publish/ensure-check.ts';
import type { Services } from '../services.ts';

export interface CheckNews {
  sha: string;
  latest: OwnCheck | undefined;
  outcome: CheckResult;
  /** Null where there is nothing to show but the outcome. */
  report: Omit<Report, 'notices'> | null;
  annotations: Annotation[];
  asked: number;
}

export function summaryOf({ outcome, report }: Pick<CheckNews, 'outcome' | 'report'>): string {
  return report ? renderMarkdown({ ...report, notices: outcome.notices }) : renderNotices(outcome.notices);
}

/** Concludes the head's check, and that of any merge group that waits for it. Returns the head's run. */
export async function publishCheck(
  { state, log }: Services,
  api: RepositoryApi,
  task: Task,
  news: CheckNews,
): Promise<number> {
  const { outcome, report, annotations } = news;
  const { conclusion, title, notices } = outcome;
  const shown = report && { ...report.record.verification_result, changes: [] };
  const wanted = { conclusion, title, summary: summaryOf(news), annotations, gist: [notices, shown, news.asked] };
  const { id, written } = await ensureCheck(api, news.sha, news.latest, wanted, wasCausedBy(task, 'rerun'));
  log.info({ sha: news.sha, conclusion, written }, 'check');
  await (written ? state.stats.wrote('check') : state.stats.suppressed('check', 'unchanged'));
  for (const sha of new Set(notesOf(task, 'merge-group').map((note) => note.sha))) {
    // The queue's commit has other line numbers, and its run is never blanked, so it gets the outcome alone.
    const queued = {
      ...wanted,
      summary: `This is the result for the pull request's head, ${news.sha}.`,
      annotations: [],
    };
    await ensureCheck(api, sha, undefined, queued, true);
  }
  return id;
}
