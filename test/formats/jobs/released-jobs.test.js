// Each JSON file here is the queue of a release that was killed while it ran the first of two pull requests.
// Each pull request had been opened and sent a command. Never edit one.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { expectCurrent, statusesFor } from '../../e2e/invariants.js';
import { DELIVERS, openShop } from '../../e2e/shop.js';
import { BACKENDS, startWorld } from '../../e2e/world.js';

const files = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.json'));

/** Moves the stored times to an hour ago, whatever this machine's clock says. */
function readStored(file) {
  const text = readFileSync(new URL(file, import.meta.url), 'utf8');
  const shift = Date.now() - 3_600_000 - Date.parse(JSON.parse(text).stored_at);
  // A confirmation counts only for a head that the app saw before it, and this state holds no such record.
  const commandTime = new Date(Date.now() + 600_000).toISOString();
  return JSON.parse(
    text.replace(/\b\d{13}\b/g, (time) => Number(time) + shift).replace(/\d{4}-[\d:T-]+Z/g, commandTime),
  );
}

async function restore({ redis, dataDir }, stored) {
  if (redis) return Promise.all(stored.map((command) => redis.client.call(...command)));
  mkdirSync(dataDir);
  const db = new Database(join(dataDir, 'state.db'));
  db.exec(stored.join(';\n'));
  db.close();
}

let world;
afterEach(() => world.close());

describe.each(files)('the jobs and commands in %s', (file) => {
  test.each(BACKENDS)('still run on %s', async (backend) => {
    world = await startWorld({ backend, serve: false });
    const { openPull } = openShop(world, { name: 'acme/shop', key: 'SHOP-1' });
    const pulls = [openPull(), openPull({ files: DELIVERS[2] })];
    for (const pull of pulls) pull.comment('/confirm 4', { by: 'maya' });
    world.github.takeEvents();
    const stored = readStored(file)[backend];
    await restore(world, stored);

    await world.serve();
    await world.settle();
    expectCurrent(pulls[0], statusesFor([1], [4]));
    expectCurrent(pulls[1], statusesFor([2], [4]));
    const waiting = [...stored.join().matchAll(/"delivery":"([^"]+)"/g)].map(([, id]) => id);
    const handled = world.server.logs().flatMap(({ msg, deliveries }) => (msg === 'job done' ? deliveries : []));
    expect(waiting).toHaveLength(4);
    expect(handled).toEqual(expect.arrayContaining(waiting));
    expect((await world.redis?.client.keys('pr_agent:queue:job:*')) ?? []).toEqual([]);
  });
});
