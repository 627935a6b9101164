import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';
import { createMetrics } from '../../adapters/telemetry/metrics.ts';
import { type Listener, listen, type Routes } from '../../handlers/http/listen.ts';
import { probeRoutes } from '../../handlers/http/probe-routes.ts';
import { enqueueOn } from '../../jobs/enqueue.ts';
import { runJob } from '../../jobs/run-job.ts';
import { routinesOf } from '../../jobs/upkeep/routines.ts';
import { startSchedule } from '../../jobs/upkeep/schedule.ts';
import { dataDirOf, variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';
import { createServiceLog } from '../logs/service-log.ts';
import { openAnalyser } from './analyser.ts';
import { jobsOf } from './jobs.ts';
import { connect } from './services.ts';

export interface WorkerOptions {
  /** Where to answer HTTP, if anywhere. */
  address: { host: string; port: number } | null;
  routes?(services: ReturnType<typeof connect>, log: Logger): Promise<Routes>;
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
    const probes = probeRoutes({
      checkStorage: () => Promise.all([store.ping(), probeFolder(dataDirOf(config.env))]),
      metrics: { contentType: metrics.contentType, render: () => metrics.render(levels) },
      metricsToken: variable(config.env, 'PR_AGENT_METRICS_TOKEN'),
      isPublic: routes !== undefined,
    });
    listener = address && (await listen({ ...probes, ...(await routes?.(services, log)) }, address, log, metrics));
    const jobs = jobsOf(services);
    await queue.work((run) => runJob(jobs, run, log, metrics));
    const stopSchedule = startSchedule(routinesOf(services), services);
    log.info({ url: listener?.url }, listener ? `Listening on ${listener.url}` : 'Working');
    log.info({ signal: await stop }, 'Stopping');
    stopSchedule();
  } finally {
    await listener?.close();
    await analyser.close();
  }
}
