import type { Log } from '../domain/log.ts';
import type { Queue, RateLimiter } from '../domain/queue.ts';
import type { QueueSettings } from './queue/settings.ts';
import type { Store } from './store.ts';

export interface BackendOptions {
  /** Null selects SQLite under `dataDir`. */
  redisUrl: string | null;
  dataDir: string;
  log: Log;
  queue: QueueSettings;
}

export interface Backend {
  store: Store;
  queue: Queue;
  limits: RateLimiter;
  /** Closes the queue first, so running jobs keep the store until they end. */
  close(): Promise<void>;
}
