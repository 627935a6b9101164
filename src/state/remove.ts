import type { Stamp } from '../domain/record.ts';
import { parseReference } from '../domain/reference.ts';
import { NewerFormatError } from './format.ts';
import { keys, PREFIX, PROGRESS, RESULTS, repositoryOfKey } from './keys.ts';
import type { State } from './state.ts';
import type { Store } from './store.ts';

export interface Cleared {
  cleared: number;
  /** Results from a newer release, which are left intact. */
  kept: number;
}

/** Removes results and nothing else, so commands, the ticket index and waiting jobs stay. */
export async function clearResults(
  { store, results }: Pick<State, 'store' | 'results'>,
  resultKeys: readonly string[],
  isDue: (record: Stamp | null) => boolean = () => true,
): Promise<Cleared> {
  const tally: Cleared = { cleared: 0, kept: 0 };
  for (const key of resultKeys) {
    try {
      if (!isDue(await results.stored(key))) continue;
      await store.remove([key, keys.lastUse(key)]);
      tally.cleared++;
    } catch (error) {
      if (!(error instanceof NewerFormatError)) throw error;
      tally.kept++;
    }
  }
  return tally;
}

/** Records expire by themselves. This frees their room, and applies a retention that was shortened since. */
export async function removeOldState(state: Pick<State, 'store' | 'results' | 'lifetimes'>): Promise<Cleared> {
  await state.store.dropExpired();
  const oldest = Date.now() - 1000 * (await state.lifetimes.retentionSeconds());
  const isDue = (record: Stamp | null): boolean => !record || Date.parse(record.last_analyzed) < oldest;
  return clearResults(state, await state.store.keys(RESULTS), isDue);
}

/** Removes all that these repositories' events stored. */
export async function removeRepositories(store: Store, repositories: readonly string[]): Promise<void> {
  const names = new Set(repositories.map((name) => name.toLowerCase()));
  const isTheirs = (name: string | null | undefined): boolean => names.has(name?.toLowerCase() ?? '');
  const all = await store.keys(PREFIX);
  await store.remove(all.filter((key) => isTheirs(repositoryOfKey(key))));
  for (const key of all.filter((key) => key.startsWith(PROGRESS))) {
    for (const prKey of Object.keys(await store.fields(key))) {
      if (isTheirs(parseReference(prKey)?.repository)) await store.removeField(key, prKey);
    }
  }
}
