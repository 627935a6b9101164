import { installationOf, type Task } from '../../domain/work.ts';
import { keys, PROGRESS } from '../../state/keys.ts';
import type { FanOutDeps } from './fan-out.ts';

/** A repository became public or private: every report on it, and of its issues, is looked at again. */
export async function visibilityJob({ github, state, enqueue }: FanOutDeps<'store'>, task: Task): Promise<void> {
  const repository = task.subject;
  const installation = installationOf(task);
  const prefix = keys.pull(`${repository}#`);
  const remembered = (await state.store.keys(prefix)).map((key) => Number(key.slice(prefix.length)));
  const open = (await github.repository(repository, installation).openPulls()).map(({ number }) => number);
  for (const number of new Set([...open, ...remembered])) {
    await enqueue('pull', `${repository}#${number}`, { cause: 'swept', predatesInstallation: true, installation });
  }
  for (const key of await state.store.keys(keys.progress(`${repository}#`))) {
    await enqueue('ticket', key.slice(PROGRESS.length), { cause: 'event', installation });
  }
}
