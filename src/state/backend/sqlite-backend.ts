import { createQueue } from '../queue/create-queue.ts';
import { createLimits } from '../queue/limits/create-limits.ts';
import { localBuckets } from '../queue/limits/local-buckets.ts';
import { localDispatcher } from '../queue/sqlite/local-dispatcher.ts';
import { sqliteLedger } from '../queue/sqlite/sqlite-ledger.ts';
import { sqliteStore } from '../sqlite-store.ts';
import type { Backend, BackendOptions } from './backend.ts';
import { openSqlite } from './sqlite.ts';

export async function openSqliteBackend({ dataDir, log, queue: settings }: BackendOptions): Promise<Backend> {
  const sqlite = await openSqlite(dataDir);
  const queue = createQueue(sqliteLedger(sqlite, settings), localDispatcher(settings), settings, log);
  return {
    store: sqliteStore(sqlite),
    queue,
    limits: createLimits(localBuckets()),
    async close() {
      await queue.close();
      sqlite.close();
    },
  };
}
