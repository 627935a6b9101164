import type { Backend, BackendOptions } from './backend.ts';

export type { Backend, BackendOptions };

/** Opens the store. The queue and the limits load their libraries when first used. */
export async function openBackend(options: BackendOptions): Promise<Backend> {
  if (options.redisUrl === null) {
    const { openSqliteBackend } = await import('./sqlite-backend.ts');
    return openSqliteBackend(options);
  }
  const { openRedisBackend } = await import('./redis-backend.ts');
  return openRedisBackend(options.redisUrl, options);
}
