import type { GitCache } from '../../adapters/git/git-cache.ts';
import { failedWith } from '../../domain/errors.ts';
import type { Forge } from '../../domain/forge.ts';
import type { Log } from '../../domain/log.ts';
import { notesOf, type Task } from '../../domain/work.ts';
import { removeRepositories } from '../../state/remove.ts';
import type { State } from '../../state/state.ts';

interface ForgetDeps {
  github: Pick<Forge, 'app'>;
  state: Pick<State, 'store' | 'installations' | 'removed'>;
  gitCache: Pick<GitCache, 'remove'>;
  log: Log;
}

/** Removes the data of the repositories that an installation no longer covers. Its subject is the installation's id. */
export async function forgetJob({ github, state, gitCache, log }: ForgetDeps, task: Task): Promise<void> {
  const id = Number(task.subject);
  const named = notesOf(task, 'removed').flatMap((note) => note.repositories);
  const held = (await state.installations.list(id)).map(({ key }) => key);
  const gone: string[] = [];
  // The event may be late, and the app installed again since.
  for (const repository of new Set([...named, ...held])) {
    await github.app?.installationOf(repository).catch((error: unknown) => {
      if (!failedWith(error, 'not-found')) throw error;
      gone.push(repository);
    });
  }
  await removeRepositories(state.store, gone);
  for (const repository of gone) {
    await gitCache.remove(repository);
    await state.removed.put({ key: repository });
    await state.installations.drop(repository, id);
  }
  log.info({ installation: id, repositories: gone.length }, 'removed the data of uninstalled repositories');
}
