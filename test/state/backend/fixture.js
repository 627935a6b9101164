import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { silentLog } from '../../../src/domain/log.ts';
import { openBackend } from '../../../src/state/open-backend.ts';
import { startRedis } from '../../support/redis.js';
import { until } from '../../support/until.js';

export const KINDS = ['sqlite', 'redis'];

const QUEUE = {
  batchWindowSeconds: 0,
  concurrency: 4,
  leaseSeconds: 60,
  attempts: 3,
  backoffSeconds: 0.05,
  shutdownSeconds: 0.1,
};

/** Gives each test of a `describe` an empty back end, and closes whatever it opened. */
export function useBackend(kind) {
  const cleanUps = [];
  const fixture = {
    redis: null,
    dataDir: null,
    afterTest: (cleanUp) => cleanUps.push(cleanUp),
    options: (queue = {}) => ({
      redisUrl: fixture.redis?.url ?? null,
      dataDir: fixture.dataDir,
      queue: { ...QUEUE, ...queue },
    }),
    async open(queue = {}, options = {}) {
      const backend = await openBackend({ ...fixture.options(queue), log: silentLog, ...options });
      fixture.afterTest(() => backend.close());
      return backend;
    },
  };
  beforeAll(async () => {
    if (kind === 'redis') fixture.redis = await startRedis();
  });
  beforeEach(() => {
    const root = mkdtempSync(join(tmpdir(), 'pr-agent-backend-'));
    fixture.dataDir = join(root, 'data');
    fixture.afterTest(() => rmSync(root, { recursive: true, force: true }));
  });
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
    await fixture.redis?.flush();
  });
  afterAll(() => fixture.redis?.stop());
  return fixture;
}

export function drained(queue) {
  return until(async () => {
    const { waiting, running, failing } = await queue.depth();
    return waiting + running + failing === 0;
  });
}

/** A promise with its `open` function, to hold a run at a chosen point. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** Starts a worker that records each run before handing it to `handle`. */
export async function recordRuns(queue, handle = () => {}) {
  const runs = [];
  await queue.work(async (run) => {
    runs.push({ ...run, at: Date.now() });
    await handle(run, runs.length);
  });
  return runs;
}
