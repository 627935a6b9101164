import { keyOf } from '../../domain/reference.ts';
import { installationOf, type Task } from '../../domain/work.ts';
import type { FanOutDeps } from './fan-out.ts';

/** A re-run names only a commit, and for a fork no pull request. Its subject is `owner/repo@sha`. */
export async function commitJob({ github, state, enqueue }: FanOutDeps<'heads'>, task: Task): Promise<void> {
  const [repository = '', sha = ''] = task.subject.split('@');
  const installation = installationOf(task);
  const known = (await state.heads.list(repository, sha)).map(({ key }) => key);
  const open = await github.repository(repository, installation).openPullsWithHead(sha);
  for (const key of new Set([...known, ...open.map((number) => keyOf({ repository, number }))])) {
    await enqueue('pull', key, { cause: 'rerun', installation });
  }
}
