import type { Log } from '../../domain/log.ts';
import { type Meter, noMeter } from '../../domain/meter.ts';
import type { Backend } from '../../state/backend.ts';
import { openBackend } from '../../state/open-backend.ts';
import { createState, type State } from '../../state/state.ts';
import { dataDirOf, redisUrlOf } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

export interface Storage {
  backend: Backend;
  state: State;
}

export async function openStorage({ env, settings }: Config, log: Log, meter: Meter = noMeter): Promise<Storage> {
  const { concurrency, lease, attempts, backoff, shutdown } = settings.queue;
  const backend = await openBackend({
    redisUrl: redisUrlOf(env),
    dataDir: dataDirOf(env),
    log,
    queue: {
      batchWindowSeconds: settings.notifications.batch_window,
      concurrency,
      leaseSeconds: lease,
      attempts,
      backoffSeconds: backoff,
      shutdownSeconds: shutdown,
    },
  });
  return { backend, state: createState(backend.store, settings, log, meter) };
}
