import type { Queue as BullQueue, JobsOptions } from 'bullmq';
import { LRUCache } from 'lru-cache';
import type { Log } from '../../domain/log.ts';
import type { Queue } from '../../domain/queue.ts';
import { groupCommit } from '../queue/group-commit.ts';
import type { QueueSettings } from '../queue/settings.ts';
import { QUEUE_NAME, QUEUE_PREFIX, type RedisLink } from './connection.ts';
import { appendToInboxes, FAILING } from './inbox.ts';
import { watchReleasedJobs } from './released-jobs.ts';

const LOWEST_PRIORITY = 2 ** 21 - 1;

const JOB_OPTIONS: JobsOptions = {
  attempts: Number.MAX_SAFE_INTEGER,
  backoff: { type: 'custom' },
  removeOnComplete: true,
  stackTraceLimit: 0,
};

/** One BullMQ job for each key, named after it. BullMQ merges, orders, delays and retries them. */
export function redisQueue(redis: RedisLink, settings: QueueSettings, log: Log): Queue {
  const priorityOf = fairPriorities();
  const stops: (() => unknown)[] = [];
  let opening: Promise<BullQueue> | undefined;
  const open = (): Promise<BullQueue> => (opening ??= openBullQueue(redis));

  const add = groupCommit(async (additions) => {
    const bull = await open();
    const groups = new Map(additions.map(({ key, group }) => [key, group]));
    const jobs = [...groups].map(([key, group]) => ({
      name: key,
      data: {},
      // A job that is backing off gives way to this one, and one that is running is followed by it.
      opts: { priority: priorityOf(group), deduplication: { id: key, replace: true, keepLastIfActive: true } },
    }));
    // Both use one connection, so the notes are there before a worker can take the job.
    await redis.call((client) => Promise.all([appendToInboxes(client, additions), bull.addBulk(jobs)]));
  });

  return {
    add,
    async work(handle) {
      const [{ startRedisWorker }] = await Promise.all([import('./worker.ts'), open()]);
      stops.push(await watchReleasedJobs(redis, add, log), startRedisWorker(redis, handle, settings, log));
    },
    async depth() {
      const bull = await open();
      const [{ active = 0, ...queued }, failing] = await redis.call((client) =>
        Promise.all([
          bull.getJobCounts('active', 'waiting', 'prioritized', 'delayed'),
          client.zcount(FAILING, Date.now(), '+inf'),
        ]),
      );
      const all = Object.values(queued).reduce((sum, count) => sum + count, 0);
      return { waiting: Math.max(0, all - failing), running: active, failing };
    },
    async close() {
      for (const stop of stops.splice(0)) await stop();
    },
  };
}

/** It borrows the main connection, which reports outages and is closed by its owner. */
async function openBullQueue({ client }: RedisLink): Promise<BullQueue> {
  const { Queue } = await import('bullmq');
  return new Queue(QUEUE_NAME, {
    connection: client,
    prefix: QUEUE_PREFIX,
    // A check that failed at the start, during an outage, would fail the queue for ever.
    skipWaitingForReady: true,
    skipVersionCheck: true,
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: JOB_OPTIONS,
  }).on('error', () => {});
}

/** A group's nth job within a minute gets priority n, so a quiet group's first job goes ahead of a busy one's second. */
function fairPriorities(): (group: string) => number {
  const recent = new LRUCache<string, number>({ max: 10_000, ttl: 60_000, noUpdateTTL: true });
  return (group) => {
    const priority = Math.min((recent.get(group) ?? 0) + 1, LOWEST_PRIORITY);
    recent.set(group, priority);
    return priority;
  };
}
