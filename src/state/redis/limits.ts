import { randomUUID } from 'node:crypto';
import type Bottleneck from 'bottleneck';
import type { Allowance, RateLimiter } from '../../domain/queue.ts';
import { toMs } from '../timing.ts';
import { execute, LIMITS_PREFIX, type RedisLink } from './connection.ts';

/** Keeps a reservoir past its period for calls that are under way. */
const GRACE_MS = 10_000;
const CONTENDED_SECONDS = 1;

/** One period of an allowance, as a reservoir that all workers share. */
interface Bucket {
  limiter: Bottleneck;
  endsInMs: number;
}

/**
 * A limiter lives for one call: a kept one would leak over many keys, and does not recover from a flush of Redis 7,
 * whose errors Bottleneck no longer recognises.
 */
export function redisLimits(redis: RedisLink): RateLimiter {
  let connection: Bottleneck.IORedisConnection | undefined;

  async function open(Limiter: typeof Bottleneck, { key, limit, periodSeconds }: Allowance): Promise<Bucket> {
    const id = `${LIMITS_PREFIX}:${key}:${limit}:${periodSeconds}`;
    const periodMs = Math.max(toMs(periodSeconds), 1);
    // Bottleneck cannot say when a reservoir refills, so a key of ours names the period and times it.
    const [, period, endsInMs] = await execute<[unknown, string, number]>(
      redis.client.multi().set(id, randomUUID(), 'PX', periodMs, 'NX').get(id).pttl(id),
    );
    connection ??= new Limiter.IORedisConnection({ client: redis.openPatient() });
    const limiter = new Limiter({
      id: `${id}:${period}`,
      connection,
      reservoir: Math.floor(limit),
      timeout: periodMs + GRACE_MS,
    });
    const { subscriber } = await limiter.ready();
    redis.adopt(subscriber);
    // This ends only the heartbeat and the subscription, which one call does not need. It does not wait for the reply.
    await limiter.disconnect();
    await subscriber.ping();
    return { limiter, endsInMs };
  }

  return {
    async take(allowances) {
      const { default: Limiter } = await import('bottleneck');
      // In one order for everybody, so that two callers cannot each hold what the other needs.
      const ordered = allowances.toSorted((a, b) => (a.key < b.key ? -1 : 1));
      const attempt = async () => takeFromAll(await Promise.all(ordered.map((each) => open(Limiter, each))));
      return redis.call(() =>
        attempt().catch((error: Error) => {
          // Redis was flushed in the middle of this call.
          if (/SETTINGS_KEY_NOT_FOUND|UNKNOWN_CLIENT/.test(error.message)) return attempt();
          throw error;
        }),
      );
    },
  };
}

/** Returns the seconds to wait. Gives everything back if another caller got the last of a bucket first. */
async function takeFromAll(buckets: Bucket[]): Promise<number> {
  const waits = buckets.map(async ({ limiter, endsInMs }) =>
    ((await limiter.currentReservoir()) ?? 0) >= 1 ? 0 : Math.max(endsInMs, 1) / 1000,
  );
  const wait = Math.max(0, ...(await Promise.all(waits)));
  if (wait > 0) return wait;
  for (const [index, { limiter }] of buckets.entries()) {
    if ((await limiter.incrementReservoir(-1)) >= 0) continue;
    await Promise.all(buckets.slice(0, index + 1).map((taken) => taken.limiter.incrementReservoir(1)));
    return CONTENDED_SECONDS;
  }
  return 0;
}
