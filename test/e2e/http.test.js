import { createHmac } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { startService } from '../support/command.js';
import { reportOn } from './reading.js';
import { openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld({ backend: 'redis' });
});
afterAll(() => world.close());

function post(body, headers) {
  const signature = `sha256=${createHmac('sha256', world.env.WEBHOOK_SECRET).update(body).digest('hex')}`;
  const usual = { 'x-github-event': 'pull_request', 'x-github-delivery': '1', 'x-hub-signature-256': signature };
  return fetch(world.github.webhookUrl, { method: 'POST', body, headers: { ...usual, ...headers } });
}

test.each([
  ['an unsigned body', '{}', { 'x-hub-signature-256': '' }, 401],
  ['a body that is no JSON', 'payload=%7B', {}, 400],
  ['a list', '[]', {}, 400],
  ['a payload without its pull request', '{"action":"opened"}', {}, 400],
  [
    'a repository name that is a path',
    '{"action":"opened","repository":{"full_name":"a/.."},"pull_request":{"number":1}}',
    {},
    400,
  ],
  ['a body over 5 MB', ' '.repeat(5 * 2 ** 20 + 1), {}, 413],
  ['an event that we do not act on', '{}', { 'x-github-event': 'ping' }, 200],
])('%s queues nothing', async (_, body, headers, status) => {
  world.clearLogs();
  expect((await post(body, headers)).status).toBe(status);
  await world.settle();
  expect(world.github.requests).toEqual([]);
});

test.each([
  ['/healthz', 200],
  ['/readyz', 200],
  ['/', 404],
])('GET %s answers %i', async (path, status) => {
  expect((await fetch(world.server.url + path)).status).toBe(status);
});

test('/metrics needs its token, and without one is open only on the port of a worker', async () => {
  const statusOf = async ({ url }, token) =>
    (await fetch(`${url}/metrics`, { headers: token && { authorization: `Bearer ${token}` } })).status;
  const tokens = [undefined, 'wrong', world.env.PR_AGENT_METRICS_TOKEN];
  expect(await Promise.all(tokens.map((token) => statusOf(world.server, token)))).toEqual([401, 401, 200]);

  const env = { ...world.env, PR_AGENT_METRICS_TOKEN: '' };
  const services = await Promise.all(
    [['serve'], ['worker', '--port', '0']].map((args) => startService(args, { env, cwd: world.dir })),
  );
  const statuses = await Promise.all(services.map((service) => statusOf(service)));
  await Promise.all(services.map((service) => service.stop()));
  expect(statuses).toEqual([403, 200]);
});

test('/readyz answers 503 while the data folder cannot be written', async () => {
  const status = async () => (await fetch(`${world.server.url}/readyz`)).status;
  // Permissions do not bind root, so a file takes the folder's place.
  renameSync(world.dataDir, `${world.dataDir}.away`);
  writeFileSync(world.dataDir, '');
  const unwritable = await status();
  rmSync(world.dataDir);
  renameSync(`${world.dataDir}.away`, world.dataDir);
  expect([unwritable, await status()]).toEqual([503, 200]);
});

test('logs name the delivery and each symbol request, and metrics count the work', async () => {
  const { repo, openPull } = openShop(world);
  openPull();
  const [event] = world.github.takeEvents();
  await world.github.deliver(event);
  await world.settle();
  await world.github.deliver(event);
  await world.settle();
  expect(world.server.logs()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ msg: 'job done', deliveries: [event.guid] }),
      expect.objectContaining({
        repository: repo.name,
        file: 'src/cart.ts',
        source: 'lsp',
        count: expect.any(Number),
        seconds: expect.any(Number),
      }),
    ]),
  );
  const metrics = await world.metrics();
  for (const series of [
    'job_duration_seconds_count{kind="pull",outcome="done"} 2',
    'lsp_duration_seconds_count{language="typescript"}',
    'queue_depth{state="waiting"} 0',
    'cache_lookups_total{cache="results",result="hit"} 1',
    'symbol_cache_bytes',
    'files_processed_total 1',
    'symbols_per_file_count',
    'errors_total',
    'writes_total{target="pr_comment"} 1',
    'writes_suppressed_total{target="pr_comment",reason="same-commit"} 1',
  ]) {
    expect(metrics).toContain(`pr_agent_${series}`);
  }
});

test('a worker takes jobs that a server accepted', async () => {
  await world.server.stop();
  world.configure({ queue: { concurrency: 1 } });
  await Promise.all([world.serve(), world.worker()]);
  const pulls = [openShop(world).openPull(), openShop(world).openPull()];
  const busy = pulls.map(({ repository }) => world.github.hold({ path: `${repository.name}/pulls/` }));
  await world.github.deliverPending();
  await Promise.all(busy.map(({ arrived }) => arrived));
  for (const { release } of busy) release();
  await world.settle();
  expect(pulls.map((pull) => reportOn(pull).edits)).toEqual([0, 0]);
});
