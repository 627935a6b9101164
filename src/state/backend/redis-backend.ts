import { createQueue } from '../queue/create-queue.ts';
import { createLimits } from '../queue/limits/create-limits.ts';
import { redisBuckets } from '../queue/limits/redis-buckets.ts';
import { bullDispatcher } from '../queue/redis/bull-dispatcher.ts';
import { redisLedger } from '../queue/redis/redis-ledger.ts';
import { redisStore } from '../redis-store.ts';
import type { Backend, BackendOptions } from './backend.ts';
import { connectRedis } from './redis.ts';

export async function openRedisBackend(url: string, { log, queue: settings }: BackendOptions): Promise<Backend> {
  const redis = await connectRedis(url, log);
  const queue = createQueue(redisLedger(redis, settings), bullDispatcher(redis, settings, log), settings, log);
  return {
    store: redisStore(redis),
    queue,
    limits: createLimits(redisBuckets(redis)),
    async close() {
      await queue.close();
      await redis.close();
    },
  };
}
