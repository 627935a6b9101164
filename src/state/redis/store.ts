import type { ChainableCommander } from 'ioredis';
import type { Store } from '../store.ts';
import { toMs } from '../timing.ts';
import { execute, LIMITS_PREFIX, QUEUE_PREFIX, type RedisLink } from './connection.ts';

const KEYS_PER_CALL = 1000;

export function redisStore({ call }: RedisLink): Store {
  /** Runs one write and sets the key's life time in the same transaction. */
  const write = (key: string, ttlSeconds: number | undefined, command: (multi: ChainableCommander) => unknown) =>
    call(async (client) => {
      const multi = client.multi();
      command(multi);
      if (ttlSeconds === undefined) multi.persist(key);
      else multi.pexpire(key, toMs(ttlSeconds));
      const [reply] = await execute(multi);
      return reply;
    });

  return {
    get: (key) => call((client) => client.get(key)),
    async set(key, value, ttlSeconds) {
      await write(key, ttlSeconds, (multi) => multi.set(key, value));
    },
    async remove(keys) {
      for (let start = 0; start < keys.length; start += KEYS_PER_CALL) {
        await call((client) => client.unlink(keys.slice(start, start + KEYS_PER_CALL)));
      }
    },
    async keys(prefix) {
      const pattern = `${prefix.replace(/[\\*?[\]]/g, '\\$&')}*`;
      const found = new Set<string>();
      let cursor = '0';
      do {
        const [next, keys] = await call((client) => client.scan(cursor, 'MATCH', pattern, 'COUNT', KEYS_PER_CALL));
        for (const key of keys) if (belongsToStore(key)) found.add(key);
        cursor = next;
      } while (cursor !== '0');
      return [...found];
    },
    fields: (key) => call((client) => client.hgetall(key)),
    async setField(key, field, value, ttlSeconds) {
      await write(key, ttlSeconds, (multi) => multi.hset(key, field, value));
    },
    async removeField(key, field) {
      await call((client) => client.hdel(key, field));
    },
    increment: async (key, field, ttlSeconds) =>
      Number(await write(key, ttlSeconds, (multi) => multi.hincrby(key, field, 1))),
    dropExpired: async () => {},
    async ping() {
      await call((client) => client.set(`${QUEUE_PREFIX}:ping`, '', 'PX', 1));
    },
  };
}

/** Jobs and limits share the database, but clearing the store must never take them along. */
function belongsToStore(key: string): boolean {
  return !key.startsWith(`${QUEUE_PREFIX}:`) && !key.startsWith(`${LIMITS_PREFIX}:`);
}
