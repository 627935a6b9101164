// A process on the back end, for tests that kill, pause or outlive it. It prints one JSON event a line.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { silentLog } from '../../../src/domain/log.ts';
import { openBackend } from '../../../src/state/open-backend.ts';

const { role, options } = JSON.parse(process.argv[2]);
const tell = (event) => new Promise((resolve) => process.stdout.write(`${JSON.stringify(event)}\n`, resolve));
const tellRun = ({ key, notes, attempt, lastAttempt }) => tell({ key, notes, attempt, lastAttempt });
const backend = await openBackend({ ...options, log: silentLog });
const { store, queue, limits } = backend;

const roles = {
  async count() {
    for (let n = 0; n < 50; n++) await store.increment('count', 'n');
    await tell({ loaded: Object.keys(createRequire(import.meta.url).cache).join() });
    await backend.close();
  },
  async produce() {
    for (let note = 0; ; note++) {
      await queue.add({ key: `k${note % 3}`, group: 'g' }, { note });
      await tell({ note });
    }
  },
  die: () =>
    queue.work(async (run) => {
      await tellRun(run);
      process.kill(process.pid, 'SIGKILL');
    }),
  // It pauses itself, since a process paused inside a transaction would lock SQLite for everybody.
  async pause() {
    await queue.work(async (run) => {
      await tellRun(run);
      process.kill(process.pid, 'SIGSTOP');
      await tell({ holdsLease: await run.holdsLease() });
      void backend.close();
    });
  },
  async serve() {
    const terminated = once(process, 'SIGTERM');
    await queue.work(async (run) => {
      await limits.take([{ key: run.key, limit: 1000, periodSeconds: 60 }]);
      await tellRun(run);
    });
    await tell({ ready: true });
    await terminated;
    await backend.close();
  },
};

await roles[role]();
