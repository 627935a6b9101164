import { keyOf } from '../../domain/reference.ts';
import { installationOf, type Task, wasCausedBy } from '../../domain/work.ts';
import type { FanOutDeps } from './fan-out.ts';

/** A re-run, or a workflow that has ended, names only a commit, and for a fork no pull request. Its subject is `owner/repo@sha`. */
export async function commitJob(
  { github, state, enqueue }: FanOutDeps<'heads' | 'workflows'>,
  task: Task,
): Promise<void> {
  const [repository = '', sha = ''] = task.subject.split('@');
  const installation = installationOf(task);
  // A pull job enters the index before it reads this mark, so it sees the mark or is queued again.
  if (wasCausedBy(task, 'workflow')) await state.workflows.set({}, repository, sha);
  const isRerun = wasCausedBy(task, 'rerun');
  const entries = await state.heads.list(repository, sha);
  const known = entries.filter(({ needs }) => isRerun || needs.reports !== false).map(({ key }) => key);
  const open = isRerun ? await github.repository(repository, installation).openPullsWithHead(sha) : [];
  for (const key of new Set([...known, ...open.map((number) => keyOf({ repository, number }))])) {
    await enqueue('pull', key, { cause: isRerun ? 'rerun' : 'follow-up', installation });
  }
}
