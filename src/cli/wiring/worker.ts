import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';
import { createMetrics } from '../../adapters/telemetry/metrics.ts';
import { createServiceLog } from '../../adapters/telemetry/service-log.ts';
import { type Listener, listen, type Routes } from '../../handlers/http/listen.ts';
import { metricsRoute } from '../../handlers/http/metrics-route.ts';
import { enqueueOn } from '../../jobs/enqueue.ts';
import { runJob } from '../../jobs/run-job.ts';
import type { Services } from '../../jobs/services.ts';
import { startSchedule } from '../../jobs/upkeep/schedule.ts';
import { dataDirOf, variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';
import { openAnalyser } from './analyser.ts';
import { connect } from './services.ts';

export interface WorkerOptions {
  /** Where to answer HTTP, if anywhere. */
  address: { host: string; port: number } | null;
  routes?(services: Services, log: Logger): Promise<Routes>;
}

export function signalled(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, resolve);
  });
}

/** Jobs write the git and symbol caches here, whichever back end holds the state. */
async function probeFolder(dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(join(dataDir, 'ready'), 'ready\n', { mode: 0o600 });
}

/** Works the queue until SIGTERM or SIGINT, then finishes or hands back what is running. */
export async function runWorker(config: Config, { address, routes }: WorkerOptions): Promise<void> {
  // With memory to spare, V8 lets garbage reach several times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  const stop = signalled();
  const log = createServiceLog(config.env);
  const metrics = createMetrics();
  const analyser = await openAnalyser(config, log, metrics);
  const { queue, limits, store } = analyser.backend;
  let listener: Listener | null = null;
  try {
    const services = connect(config, analyser, { limits, enqueue: enqueueOn(queue), readsAnyProject: false });
    const levels = { queueDepth: () => queue.depth(), symbolCache: () => analyser.symbols.cacheStats() };
    const all: Routes = {
      'GET /healthz': async () => ({ status: 200, body: 'ok' }),
      'GET /readyz': () =>
        Promise.all([store.ping(), probeFolder(dataDirOf(config.env))]).then(() => ({ status: 200, body: 'ready' })),
      'GET /metrics': metricsRoute(
        async () => ({
          status: 200,
          body: await metrics.render(levels),
          headers: { 'content-type': metrics.contentType },
        }),
        { token: variable(config.env, 'PR_AGENT_METRICS_TOKEN'), isPublic: routes !== undefined },
      ),
      ...(await routes?.(services, log)),
    };
    listener = address && (await listen(all, address, log, metrics));
    await queue.work((run) => runJob(services, run));
    const stopSchedule = startSchedule(services);
    log.info({ url: listener?.url }, listener ? `Listening on ${listener.url}` : 'Working');
    log.info({ signal: await stop }, 'Stopping');
    stopSchedule();
  } finally {
    await listener?.close();
    await analyser.close();
  }
}
