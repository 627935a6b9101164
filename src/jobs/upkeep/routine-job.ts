import type { Log } from '../../domain/log.ts';
import { type Task, wasCausedBy } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { ScheduledRoutine } from './routines.ts';

const secondsSince = (time: string): number => (Date.now() - Date.parse(time)) / 1000;

export function isDue(last: { at: string } | null, interval: number): boolean {
  return last === null || secondsSince(last.at) >= interval;
}

/** Every process queues the routines that are due, so one that has just run is passed over. */
export async function routineJob(
  routines: readonly ScheduledRoutine[],
  lastRuns: State['routines'],
  task: Task,
  log: Log,
): Promise<void> {
  const routine = routines.find(({ name }) => name === task.subject);
  if (!routine) return;
  const at = new Date().toISOString();
  const last = await lastRuns.get(routine.name);
  if (!isDue(last, routine.intervalSeconds) && !wasCausedBy(task, 'start')) return;
  const finishedAt = last?.finishedAt ?? null;
  const unfinished = await routine.step(finishedAt === null ? null : secondsSince(finishedAt), log);
  await lastRuns.set({ at, finishedAt: unfinished ? finishedAt : at }, routine.name);
}
