import { keyOf } from '../../domain/reference.ts';
import { installationOf, notesOf, type Task } from '../../domain/work.ts';
import type { FanOutDeps } from './fan-out.ts';

/** Queues a repository's recently active pull requests whose head we have no record of checking. */
export async function sweepJob({ github, state, enqueue }: FanOutDeps<'pulls'>, task: Task): Promise<void> {
  const notes = notesOf(task, 'sweep');
  const installation = installationOf(task);
  const [since] = notes.map((note) => note.since).sort();
  const installedAt = Math.max(...notes.map((note) => Date.parse(note.installedAt)));
  for (const pull of await github.repository(task.subject, installation).openPulls(since)) {
    const key = keyOf({ repository: pull.repository.name, number: pull.number });
    const memory = await state.pulls.get(key);
    if (memory?.checkedSha === pull.headSha && !memory.awaitsCi) continue;
    await enqueue('pull', key, {
      cause: 'swept',
      predatesInstallation: Date.parse(pull.createdAt) < installedAt,
      installation,
    });
  }
}
