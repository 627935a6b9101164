import { messageOf } from '../../domain/errors.ts';
import { DAY_SECONDS } from '../../domain/time.ts';
import type { Services } from '../services.ts';
import { isDue, routinesOf } from './routine-job.ts';

// Also how soon a flushed Redis is noticed.
const TICK_SECONDS = 60;

async function queueDueRoutines(services: Services, starting: boolean): Promise<void> {
  for (const [routine, interval] of routinesOf(services)) {
    if (starting || isDue(await services.state.routines.get(routine), interval))
      await services.enqueue('routine', routine, { cause: starting ? 'start' : 'follow-up' });
  }
}

/** The git cache is each machine's own, so it is no job for whichever worker is free. */
async function cleanGitCache({ state, gitCache }: Services): Promise<void> {
  for (const { key } of await state.removed.list()) {
    if (!(await state.modes.get(key))) await gitCache.remove(key);
  }
  await gitCache.prune({ maxAgeDays: (await state.lifetimes.retentionSeconds()) / DAY_SECONDS });
}

/** Starts the routines now and at their intervals. Returns a function that stops them. */
export function startSchedule(services: Services): () => void {
  const { settings, log } = services;
  const every = (seconds: number, step: (starting: boolean) => Promise<void>): NodeJS.Timeout => {
    const attempt = (starting: boolean): void => {
      step(starting).catch((error: unknown) =>
        log.warn({}, `Upkeep failed, and will be tried again: ${messageOf(error)}`),
      );
    };
    attempt(true);
    return setInterval(attempt, seconds * 1000, false);
  };
  const tick = Math.min(TICK_SECONDS, ...routinesOf(services).map(([, seconds]) => seconds / 2));
  const timers = [every(tick, (starting) => queueDueRoutines(services, starting))];
  if (settings.cache.cleanup_interval)
    timers.push(every(settings.cache.cleanup_interval, () => cleanGitCache(services)));
  return () => timers.forEach(clearInterval);
}
