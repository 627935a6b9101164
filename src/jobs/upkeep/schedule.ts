import type { GitCache } from '../../adapters/git/git-cache.ts';
import { messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import { DAY_SECONDS } from '../../domain/time.ts';
import type { Enqueue } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import { isDue } from './routine-job.ts';
import type { ScheduledRoutine } from './routines.ts';

// Also how soon a flushed Redis is noticed.
const TICK_SECONDS = 60;

interface ScheduleDeps {
  settings: Pick<Settings, 'cache'>;
  state: Pick<State, 'routines' | 'removed' | 'modes' | 'lifetimes'>;
  gitCache: Pick<GitCache, 'remove' | 'prune'>;
  enqueue: Enqueue;
  log: Log;
}

async function queueDueRoutines(
  routines: readonly ScheduledRoutine[],
  { state, enqueue }: ScheduleDeps,
  starting: boolean,
): Promise<void> {
  for (const { name, intervalSeconds } of routines) {
    if (starting || isDue(await state.routines.get(name), intervalSeconds))
      await enqueue('routine', name, { cause: starting ? 'start' : 'follow-up' });
  }
}

/** The git cache is each machine's own, so it is no job for whichever worker is free. */
async function cleanGitCache({ state, gitCache }: ScheduleDeps): Promise<void> {
  for (const { key } of await state.removed.list()) {
    if (!(await state.modes.get(key))) await gitCache.remove(key);
  }
  await gitCache.prune({ maxAgeDays: (await state.lifetimes.retentionSeconds()) / DAY_SECONDS });
}

/** Starts the routines now and at their intervals. Returns a function that stops them. */
export function startSchedule(routines: readonly ScheduledRoutine[], deps: ScheduleDeps): () => void {
  const { settings, log } = deps;
  const every = (seconds: number, step: (starting: boolean) => Promise<void>): NodeJS.Timeout => {
    const attempt = (starting: boolean): void => {
      step(starting).catch((error: unknown) =>
        log.warn({}, `Upkeep failed, and will be tried again: ${messageOf(error)}`),
      );
    };
    attempt(true);
    return setInterval(attempt, seconds * 1000, false);
  };
  const tick = Math.min(TICK_SECONDS, ...routines.map(({ intervalSeconds }) => intervalSeconds / 2));
  const timers = [every(tick, (starting) => queueDueRoutines(routines, deps, starting))];
  if (settings.cache.cleanup_interval) timers.push(every(settings.cache.cleanup_interval, () => cleanGitCache(deps)));
  return () => timers.forEach(clearInterval);
}
