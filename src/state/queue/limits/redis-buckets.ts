import { randomUUID } from 'node:crypto';
import type Bottleneck from 'bottleneck';
import type { Allowance } from '../../../domain/queue.ts';
import { LIMITS_PREFIX, type RedisLink } from '../../backend/redis.ts';
import { toMs } from '../../backend/timing.ts';
import type { Bucket, Buckets } from './create-limits.ts';

/** Names the period that is under way, or starts one, and tells how long it has left. */
const CURRENT_PERIOD = `
redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2])
return { redis.call('GET', KEYS[1]), redis.call('PTTL', KEYS[1]) }`;

/** Keeps a reservoir past its period for calls that are under way. */
const GRACE_MS = 10_000;

/**
 * Buckets that all workers share, as bottleneck's clustered reservoirs. A limiter lives for one call: a kept one would
 * leak over many keys, and does not recover from a flush of Redis 7, whose errors bottleneck no longer recognises.
 */
export function redisBuckets(redis: RedisLink): Buckets {
  let connection: Bottleneck.IORedisConnection | undefined;

  async function open(Limiter: typeof Bottleneck, { key, limit, periodSeconds }: Allowance): Promise<Bucket> {
    const id = `${LIMITS_PREFIX}:${key}:${limit}:${periodSeconds}`;
    const periodMs = Math.max(toMs(periodSeconds), 1);
    const [period, endsInMs] = (await redis.client.eval(CURRENT_PERIOD, 1, id, randomUUID(), periodMs)) as [
      string,
      number,
    ];
    connection ??= connect(Limiter, redis);
    const limiter = new Limiter({
      id: `${id}:${period}`,
      connection,
      reservoir: Math.floor(limit),
      timeout: periodMs + GRACE_MS,
    });
    await limiter.ready();
    // This only ends the heartbeat, which a single call does not need. The shared connection stays.
    await limiter.disconnect();
    return { limiter, endsInMs };
  }

  return async (allowances, use) => {
    const { default: Limiter } = await import('bottleneck');
    const attempt = async () => use(await Promise.all(allowances.map((allowance) => open(Limiter, allowance))));
    return redis.call(() =>
      attempt().catch((error: Error) => {
        // Redis was flushed in the middle of this call.
        if (/SETTINGS_KEY_NOT_FOUND|UNKNOWN_CLIENT/.test(error.message)) return attempt();
        throw error;
      }),
    );
  };
}

function connect(Limiter: typeof Bottleneck, redis: RedisLink): Bottleneck.IORedisConnection {
  const client = redis.adopt(redis.client.duplicate({ lazyConnect: false }));
  const connection = new Limiter.IORedisConnection({ client });
  const { subscriber } = connection as unknown as { subscriber: typeof client };
  redis.adopt(subscriber);
  // No job ever waits inside a limiter, so none needs to subscribe; and an unsubscribe during an outage would be
  // an unhandled rejection.
  const skip = async () => {};
  return Object.assign(connection, { __addLimiter__: skip, __removeLimiter__: skip });
}
