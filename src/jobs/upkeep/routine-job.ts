import { failedWith } from '../../domain/errors.ts';
import { RECENT_SECONDS, secondsAgo } from '../../domain/time.ts';
import type { Tracker } from '../../domain/tracker.ts';
import { type Routine, type Task, wasCausedBy } from '../../domain/work.ts';
import { removeOldState } from '../../state/remove.ts';
import type { Services } from '../services.ts';

// Deliveries and a tracker's search both show up late.
const OVERLAP_SECONDS = 120;
const MOST_REDELIVERIES = 5;

/** `elapsed` is the time since the routine last finished, or null if there is no record of that. */
type Step = (services: Services, elapsed: number | null) => Promise<'unfinished' | undefined>;

const STEPS: Record<'redeliver' | 'sweep' | 'clean', Step> = {
  async redeliver({ github, log }, elapsed) {
    const since = secondsAgo(Math.min(RECENT_SECONDS, (elapsed ?? RECENT_SECONDS) + OVERLAP_SECONDS));
    const failed = (await github.app?.failedDeliveries(since))?.filter(({ attempts }) => attempts <= MOST_REDELIVERIES);
    for (const { id, guid } of failed ?? []) {
      log.info({ delivery: guid }, 'asking GitHub to redeliver');
      await github.app?.redeliver(id);
    }
    // A redelivery can fail too, so the next run must look as far back.
    return failed?.length ? 'unfinished' : undefined;
  },

  // With no record of a sweep the state is new or lost, so this one reaches back further to rebuild the ticket index.
  async sweep({ github, state, enqueue, log }, elapsed) {
    const since = secondsAgo(
      elapsed === null ? await state.lifetimes.retentionSeconds() : Math.max(elapsed, RECENT_SECONDS),
    );
    for (const { id, createdAt, suspended } of (await github.app?.installations()) ?? []) {
      if (suspended) continue;
      const repositories = await github.app?.repositories(id).catch((error: unknown) => {
        if (!failedWith(error, 'not-found', 'forbidden', 'rate-limited')) throw error;
        log.warn({ installation: id }, `Not swept this time: ${error.message}`);
      });
      for (const { name } of repositories ?? []) {
        await enqueue('sweep', name, { cause: 'sweep', since, installedAt: createdAt, installation: id });
      }
    }
  },

  async clean({ state, log }) {
    log.info(await removeOldState(state), 'removed old state');
  },
};

function poll({ intervalSeconds, updatedKeys }: NonNullable<Tracker['polling']>): Step {
  return async ({ enqueue, log }, elapsed) => {
    const minutes = Math.ceil((Math.min(RECENT_SECONDS, elapsed ?? intervalSeconds) + OVERLAP_SECONDS) / 60);
    for (const key of await updatedKeys(minutes, log)) await enqueue('ticket', key, { cause: 'event' });
  };
}

type Scheduled = [routine: Routine, intervalSeconds: number, step: Step];

/** The routines that are switched on. */
export function routinesOf({ settings, trackers }: Pick<Services, 'settings' | 'trackers'>): Scheduled[] {
  const all: Scheduled[] = [
    ['redeliver', settings.github.redeliver_interval, STEPS.redeliver],
    ['sweep', settings.github.sweep_interval, STEPS.sweep],
    ...trackers.flatMap(({ name, polling }): Scheduled[] =>
      polling ? [[`poll-${name}`, polling.intervalSeconds, poll(polling)]] : [],
    ),
    ['clean', settings.cache.cleanup_interval, STEPS.clean],
  ];
  return all.filter(([, seconds]) => seconds > 0);
}

const secondsSince = (time: string): number => (Date.now() - Date.parse(time)) / 1000;

export function isDue(last: { at: string } | null, interval: number): boolean {
  return last === null || secondsSince(last.at) >= interval;
}

/** Every process queues the routines that are due, so one that has just run is passed over. */
export async function routineJob(services: Services, task: Task): Promise<void> {
  const [routine, interval, step] = routinesOf(services).find(([name]) => name === task.subject) ?? [];
  if (!routine || !interval || !step) return;
  const at = new Date().toISOString();
  const last = await services.state.routines.get(routine);
  if (!isDue(last, interval) && !wasCausedBy(task, 'start')) return;
  const finishedAt = last?.finishedAt ?? null;
  const unfinished = await step(services, finishedAt === null ? null : secondsSince(finishedAt));
  await services.state.routines.set({ at, finishedAt: unfinished ? finishedAt : at }, routine);
}
