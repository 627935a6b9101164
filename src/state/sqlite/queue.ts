import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Queue } from '../../domain/queue.ts';
import { groupCommit } from '../queue/group-commit.ts';
import { Runner } from '../queue/runner.ts';
import type { QueueSettings } from '../queue/settings.ts';
import { toMs } from '../timing.ts';
import type { Sqlite } from './database.ts';
import { JobStore, type LeasedJob } from './job-store.ts';

/** How soon a delayed job, or one that another process added, is noticed. */
const POLL_MS = 100;

export function sqliteQueue(sqlite: Sqlite, settings: QueueSettings, log: Log): Queue {
  const jobs = new JobStore(sqlite, settings);
  const running = new Map<string, Promise<void>>();
  let runner: Runner | undefined;
  let poll: NodeJS.Timeout | undefined;
  let claiming: Promise<void> | null = null;
  let lastTrouble: string | null = null;

  /** An outage is logged once, not at each poll. */
  function report(error: unknown): void {
    const cause = messageOf(error);
    if (cause !== lastTrouble) log.warn({ cause }, 'the queue cannot use its records');
    lastTrouble = cause;
  }

  async function run(runner: Runner, job: LeasedJob): Promise<void> {
    const { key, notes, attempt, interrupted } = job;
    if (interrupted) log.warn({ key }, 'job lost its worker and will run again');
    const renew = (): Promise<boolean> => jobs.renew(job);
    const renewal = setInterval(() => renew().catch(report), toMs(settings.leaseSeconds) / 3);
    const outcome = await runner.run({ key, notes, attempt, interrupted, renew });
    clearInterval(renewal);
    // If this fails, the lease runs out and the job runs again.
    await jobs.finish(job, outcome).catch(report);
    running.delete(key);
    wake();
  }

  async function fillSlots(): Promise<void> {
    for (;;) {
      // SQLite answers without yielding, so a long backlog would otherwise shut out requests and timers.
      await nextLoopTurn();
      if (!runner || runner.stopping || running.size >= settings.concurrency) return;
      const job = await jobs.claim([...running.keys()]);
      if (!job) return;
      lastTrouble = null;
      running.set(job.key, run(runner, job));
    }
  }

  function wake(): void {
    claiming ??= fillSlots()
      .catch(report)
      .finally(() => {
        claiming = null;
      });
  }

  return {
    add: groupCommit((additions) => jobs.add(additions).then(wake)),
    async work(handle) {
      runner = new Runner(handle, settings);
      poll = setInterval(wake, POLL_MS);
      wake();
    },
    depth: () => jobs.depth(),
    async close() {
      clearInterval(poll);
      await runner?.stop(Promise.resolve(claiming).then(() => Promise.all(running.values())));
    },
  };
}
