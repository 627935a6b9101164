import type { Queue, Worker } from 'bullmq';
import { messageOf } from '../../../domain/errors.ts';
import type { Log } from '../../../domain/log.ts';
import { QUEUE_PREFIX, type RedisLink } from '../../backend/redis.ts';
import { toMs, waitAtMost } from '../../backend/timing.ts';
import type { Dispatcher } from '../dispatcher.ts';
import type { QueueSettings } from '../settings.ts';

const NAME = 'turns';
const LARGEST_CATCH_UP = 1000;
const CLOSE_MS = 1000;

/**
 * Each turn is a BullMQ job: BullMQ times it, wakes an idle worker and bounds that worker's concurrency. Keys stay in
 * the ledger, because BullMQ drops a merged job's data and has no fairness between groups.
 */
export function bullDispatcher(redis: RedisLink, settings: QueueSettings, log: Log): Dispatcher {
  const sending = new Set<Promise<void>>();
  let queue: Promise<Queue> | undefined;
  let worker: Worker | undefined;
  let state: 'open' | 'stopped' | 'closed' = 'open';

  // Outages are reported by the main connection, and a lost turn is caught up with.
  const note = (error: unknown): void => log.debug({ cause: messageOf(error) }, 'BullMQ reported an error');

  function turns(): Promise<Queue> {
    queue ??= import('bullmq').then(({ Queue }) =>
      new Queue(NAME, {
        connection: redis.client,
        prefix: QUEUE_PREFIX,
        // A check that failed at the start, during an outage, would fail the queue for ever.
        skipWaitingForReady: true,
        skipVersionCheck: true,
        streams: { events: { maxLen: 100 } },
        defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      }).on('error', note),
    );
    return queue;
  }

  async function send(delaysMs: readonly number[]): Promise<void> {
    const jobs = delaysMs.map((delay) => ({ name: 'turn', data: {}, opts: { delay } }));
    const bull = await turns();
    await redis.call(() => bull.addBulk(jobs));
  }

  return {
    catchUpMs: 1000,
    announce(delaysMs) {
      if (delaysMs.length === 0 || state === 'closed') return;
      const sent: Promise<void> = send(delaysMs)
        .catch(note)
        .finally(() => sending.delete(sent));
      sending.add(sent);
    },
    async catchUp(due) {
      const bull = await turns();
      const missing = due - (await redis.call(() => bull.getWaitingCount()));
      // At least one, to wake this worker: a paused one may have swallowed the signal for those that wait.
      await send(new Array(Math.min(Math.max(missing, 1), LARGEST_CATCH_UP)).fill(0));
    },
    async start(takeTurn) {
      const [{ Worker }] = await Promise.all([import('bullmq'), turns()]);
      if (state !== 'open') return;
      const waitsOutOutages = { maxRetriesPerRequest: null, commandTimeout: undefined, lazyConnect: false };
      worker = new Worker(NAME, takeTurn, {
        connection: redis.adopt(redis.client.duplicate(waitsOutOutages)),
        prefix: QUEUE_PREFIX,
        concurrency: settings.concurrency,
        lockDuration: Math.max(toMs(settings.leaseSeconds), 30_000),
        runRetryDelay: 500,
        skipVersionCheck: true,
      }).on('error', note);
    },
    async stop() {
      state = 'stopped';
      await worker?.pause(true);
    },
    async close() {
      state = 'closed';
      await waitAtMost(CLOSE_MS, Promise.all(sending));
      await waitAtMost(CLOSE_MS, Promise.all([worker?.close(true), queue?.then((bull) => bull.close())]));
    },
  };
}
