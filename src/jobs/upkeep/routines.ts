import { failedWith } from '../../domain/errors.ts';
import type { AppApi, Forge } from '../../domain/forge.ts';
import type { Log } from '../../domain/log.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import { RECENT_SECONDS, secondsAgo } from '../../domain/time.ts';
import type { Tracker } from '../../domain/tracker.ts';
import type { Enqueue, Routine } from '../../domain/work.ts';
import { removeOldState } from '../../state/remove.ts';
import type { State } from '../../state/state.ts';

// Deliveries and a tracker's search both show up late.
const OVERLAP_SECONDS = 120;
const MOST_REDELIVERIES = 5;

/** `elapsed` is the time since the routine last finished, or null if there is no record of that. */
type Step = (elapsed: number | null, log: Log) => Promise<'unfinished' | undefined>;

export interface ScheduledRoutine {
  name: Routine;
  intervalSeconds: number;
  step: Step;
}

interface RoutineDeps {
  settings: Pick<Settings, 'github' | 'cache'>;
  github: Pick<Forge, 'app'>;
  trackers: readonly Tracker[];
  state: Pick<State, 'store' | 'results' | 'lifetimes'>;
  enqueue: Enqueue;
}

function redeliver(app: AppApi | null): Step {
  return async (elapsed, log) => {
    const since = secondsAgo(Math.min(RECENT_SECONDS, (elapsed ?? RECENT_SECONDS) + OVERLAP_SECONDS));
    const failed = (await app?.failedDeliveries(since))?.filter(({ attempts }) => attempts <= MOST_REDELIVERIES);
    for (const { id, guid } of failed ?? []) {
      log.info({ delivery: guid }, 'asking GitHub to redeliver');
      await app?.redeliver(id);
    }
    // A redelivery can fail too, so the next run must look as far back.
    return failed?.length ? 'unfinished' : undefined;
  };
}

/** With no record of a sweep the state is new or lost, so it reaches back further to rebuild the ticket index. */
function sweep(app: AppApi | null, lifetimes: State['lifetimes'], enqueue: Enqueue): Step {
  return async (elapsed, log) => {
    const since = secondsAgo(elapsed === null ? await lifetimes.retentionSeconds() : Math.max(elapsed, RECENT_SECONDS));
    for (const { id, createdAt, suspended } of (await app?.installations()) ?? []) {
      if (suspended) continue;
      const repositories = await app?.repositories(id).catch((error: unknown) => {
        if (!failedWith(error, 'not-found', 'forbidden', 'rate-limited')) throw error;
        log.warn({ installation: id }, `Not swept this time: ${error.message}`);
      });
      for (const { name } of repositories ?? []) {
        await enqueue('sweep', name, { cause: 'sweep', since, installedAt: createdAt, installation: id });
      }
    }
  };
}

function poll({ intervalSeconds, updatedKeys }: NonNullable<Tracker['polling']>, enqueue: Enqueue): Step {
  return async (elapsed, log) => {
    const minutes = Math.ceil((Math.min(RECENT_SECONDS, elapsed ?? intervalSeconds) + OVERLAP_SECONDS) / 60);
    for (const key of await updatedKeys(minutes, log)) await enqueue('ticket', key, { cause: 'event' });
  };
}

/** The routines that are switched on. */
export function routinesOf({ settings, github: { app }, trackers, state, enqueue }: RoutineDeps): ScheduledRoutine[] {
  const clean: Step = async (_, log) => void log.info(await removeOldState(state), 'removed old state');
  const all: ScheduledRoutine[] = [
    { name: 'redeliver', intervalSeconds: settings.github.redeliver_interval, step: redeliver(app) },
    { name: 'sweep', intervalSeconds: settings.github.sweep_interval, step: sweep(app, state.lifetimes, enqueue) },
    ...trackers.flatMap(({ name, polling }): ScheduledRoutine[] =>
      polling ? [{ name: `poll-${name}`, intervalSeconds: polling.intervalSeconds, step: poll(polling, enqueue) }] : [],
    ),
    { name: 'clean', intervalSeconds: settings.cache.cleanup_interval, step: clean },
  ];
  return all.filter(({ intervalSeconds }) => intervalSeconds > 0);
}
