import type { Backend, BackendOptions } from './backend.ts';

/** Loads only the chosen back end. The queue and the limits load their libraries when first used. */
export async function openBackend({ redisUrl, dataDir, log, queue: settings }: BackendOptions): Promise<Backend> {
  if (redisUrl === null) {
    const { openSqliteBackend } = await import('./sqlite/backend.ts');
    return openSqliteBackend(dataDir, settings, log);
  }
  const { openRedisBackend } = await import('./redis/backend.ts');
  return openRedisBackend(redisUrl, settings, log);
}
