import type { Log } from '../../domain/log.ts';
import type { Backend } from '../backend.ts';
import type { QueueSettings } from '../queue/settings.ts';
import { openSqlite } from './database.ts';
import { sqliteLimits } from './limits.ts';
import { sqliteQueue } from './queue.ts';
import { sqliteStore } from './store.ts';

export async function openSqliteBackend(dataDir: string, settings: QueueSettings, log: Log): Promise<Backend> {
  const sqlite = await openSqlite(dataDir);
  const queue = sqliteQueue(sqlite, settings, log);
  return {
    store: sqliteStore(sqlite),
    queue,
    limits: sqliteLimits(sqlite),
    async close() {
      await queue.close();
      sqlite.close();
    },
  };
}
