import type { Log } from '../../domain/log.ts';
import type { Backend } from '../backend.ts';
import type { QueueSettings } from '../queue/settings.ts';
import { connectRedis } from './connection.ts';
import { redisLimits } from './limits.ts';
import { redisQueue } from './queue.ts';
import { redisStore } from './store.ts';

export async function openRedisBackend(url: string, settings: QueueSettings, log: Log): Promise<Backend> {
  const redis = await connectRedis(url, log);
  const queue = redisQueue(redis, settings, log);
  return {
    store: redisStore(redis),
    queue,
    limits: redisLimits(redis),
    async close() {
      await queue.close();
      await redis.close();
    },
  };
}
