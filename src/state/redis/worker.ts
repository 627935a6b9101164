import { DelayedError, type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { JobHandler } from '../../domain/queue.ts';
import { Runner } from '../queue/runner.ts';
import type { QueueSettings } from '../queue/settings.ts';
import { toMs, waitAtMost } from '../timing.ts';
import { QUEUE_NAME, QUEUE_PREFIX, type RedisLink } from './connection.ts';
import { FAILING, firstDueAt, type InboxEntry, readInbox, settleInbox } from './inbox.ts';

const CLOSE_MS = 1000;

/** `stalls` is the job's count of lost workers when it last started. */
type BullJob = Job<{ stalls?: number }>;

/** Tells the back-off strategy how long to wait. */
class RetryIn extends Error {
  constructor(readonly waitMs: number) {
    super('the run failed');
  }
}

/** Returns a function that stops the worker. */
export function startRedisWorker(
  redis: RedisLink,
  handle: JobHandler,
  settings: QueueSettings,
  log: Log,
): () => Promise<void> {
  const client = redis.openPatient();
  const runner = new Runner(handle, settings);
  const leaseMs = toMs(settings.leaseSeconds);

  async function processJob(job: BullJob): Promise<void> {
    const { entries, heldMs } = await readInbox(client, job.name);
    // The run before dealt with the notes that this job was added for.
    if (entries.length === 0) return;
    const startedAt = Date.now();
    const startsAt = Math.max(startedAt + heldMs, firstDueAt(entries));
    if (startsAt > startedAt) {
      await job.moveToDelayed(startsAt, job.token);
      return leaveDelayed(client, job, entries, startsAt);
    }

    const renew = async (): Promise<boolean> => (await job.extendLock(job.token ?? '', leaseMs)) === 1;
    const interrupted = job.stalledCounter > (job.data.stalls ?? 0);
    if (interrupted) await job.updateData({ stalls: job.stalledCounter });
    const attempt = job.attemptsMade + job.stalledCounter + 1;
    const { retryInMs, holdMs, countsAsAttempt } = await runner.run({
      key: job.name,
      notes: entries.filter((entry) => 'note' in entry).map(({ note }) => note),
      attempt,
      interrupted,
      renew: () => redis.call(renew),
    });
    // Without the lock, the job and its notes are another worker's.
    if (!(await renew())) throw new DelayedError();

    const heldForMs = Math.max(holdMs, startedAt + toMs(settings.batchWindowSeconds) - Date.now());
    if (retryInMs === null) return settleInbox(client, job.name, entries, heldForMs);
    await settleInbox(client, job.name, [], Math.min(heldForMs, retryInMs));
    const retryAt = Date.now() + retryInMs;
    if (countsAsAttempt) await job.moveToFailed(new RetryIn(retryInMs), job.token ?? '');
    else await job.moveToDelayed(retryAt, job.token);
    return leaveDelayed(client, job, entries, retryAt, countsAsAttempt && attempt >= settings.attempts);
  }

  const worker = new Worker(QUEUE_NAME, processJob, {
    connection: client,
    prefix: QUEUE_PREFIX,
    concurrency: settings.concurrency,
    lockDuration: leaseMs,
    stalledInterval: Math.min(1000, Math.ceil(leaseMs / 3)),
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    // A paused worker can swallow the signal that a job waits. The others look for themselves after this many seconds.
    drainDelay: 1,
    runRetryDelay: 500,
    skipVersionCheck: true,
    settings: {
      backoffStrategy: (_attempts, _type, error) =>
        error instanceof RetryIn ? error.waitMs : toMs(settings.backoffSeconds),
    },
  })
    .on('stalled', (id) => log.warn({ id }, 'job lost its worker and will run again'))
    // The main connection reports outages.
    .on('error', (error) => log.debug({ cause: messageOf(error) }, 'BullMQ reported an error'));

  return async () => {
    // With Redis away no outcome can be recorded, so running jobs are not waited for.
    await runner.stop(worker.pause(client.status !== 'ready'));
    await waitAtMost(CLOSE_MS, worker.close(true));
  };
}

/** BullMQ keeps an event that came during a run until the job completes, but it must not wait out a long delay. */
async function leaveDelayed(
  client: Redis,
  job: BullJob,
  seen: InboxEntry[],
  until: number,
  failing = false,
): Promise<never> {
  if (failing) await client.zadd(FAILING, until, job.name);
  const { entries } = await readInbox(client, job.name);
  const dueAt = firstDueAt(entries.slice(seen.length));
  if (dueAt < until) {
    await client.zrem(FAILING, job.name);
    // This fails only if the job has left the delayed set, which is as good.
    await job.changeDelay(Math.max(0, dueAt - Date.now())).catch(() => {});
  }
  // BullMQ's sign that the job has been moved already.
  throw new DelayedError();
}
