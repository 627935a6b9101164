import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/until.js';
import { checkOn, reportOn } from './reading.js';
import { DELIVERS, openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
afterEach(() => world.close());

const filesUnder = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('on start, a delivery that failed while we were down is asked for again', async () => {
  world = await startWorld({ serve: false, config: { github: { redeliver_interval: 0.5 } } });
  const pull = openShop(world).openPull();
  const [event] = world.github.takeEvents();
  const stopped = await world.serve();
  await stopped.stop();
  expect(await world.github.deliver(event)).toMatchObject({ status: 0 });
  await world.serve();
  await until(() => pull.ourComments.length);
});

test('the sweep checks open pull requests, and comments on none that predate the installation', async () => {
  world = await startWorld({ serve: false, config: { github: { sweep_interval: 3600 } } });
  const { key, openPull } = openShop(world);
  const old = openPull({ createdAt: world.github.now(-2 * 86_400) });
  const missed = openShop(world).openPull();
  world.github.takeEvents();
  await world.serve();
  await until(() => checkOn(old) && missed.ourComments.length);
  await world.settle();
  expect([...old.ourComments, ...world.jira.comments(key)]).toEqual([]);

  old.push(DELIVERS[2]);
  await world.settle();
  expect(old.ourComments).toHaveLength(1);
});

test("uninstalling removes that installation's state and code, and no other's", async () => {
  world = await startWorld({ backend: 'redis' });
  const [leaving, staying] = ['leaving/shop', 'staying/shop'].map((name) => openShop(world, { name }));
  const pulls = [leaving.openPull(), staying.openPull()];
  await world.settle();
  const clones = () => filesUnder(join(world.dataDir, 'git')).filter((file) => file.endsWith('/HEAD')).length;
  const before = clones();
  leaving.repo.installation.uninstall();
  await world.settle();
  expect((await world.redis.client.keys('*')).filter((key) => key.includes('leaving'))).toEqual([]);
  expect(await world.redis.client.hkeys(`pr_agent:standings:${leaving.key}`)).toEqual([]);
  expect(clones()).toBe(before / 2);
  expect((await world.cli('state', 'show', '--pr', pulls[1].key)).status).toBe(0);
});

test('a record from a newer release is refused clearly, and left intact', async () => {
  world = await startWorld({ backend: 'redis' });
  const pull = openShop(world, { name: 'acme/shop' }).openPull();
  const [key, newer] = ['pr_agent:state:github:acme:shop:1', JSON.stringify({ metadata: { version: '2.0' } })];
  await world.redis.client.set(key, newer);
  await world.settle();
  expect(checkOn(pull).summary).toContain('from a newer release');
  expect(await world.cli('state', 'show', '--pr', pull.key)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Upgrade'),
  });
  expect((await world.cli('state', 'clear', '--all', '--json')).json.kept).toBe(1);
  expect(await world.redis.client.get(key)).toBe(newer);
});

test('no token or key appears in a log, the process list or on disk', async () => {
  world = await startWorld({ env: { LOG_LEVEL: 'trace' } });
  const pull = openShop(world).openPull();
  const fetching = world.github.hold({ path: '/git-upload-pack' });
  world.jira.fail('/comment', { status: 500 });
  await world.github.deliverPending();
  await fetching.arrived;
  const processes = execFileSync('ps', ['-eww', '-o', 'args'], { encoding: 'utf8' });
  fetching.drop();
  await world.settle();
  await world.jira.deliver(world.jiraUrl, 'issue_updated', pull.title.split(' ')[0], { auth: 'token' });
  await world.settle();
  expect(reportOn(pull)).toBeDefined();

  const { PRIVATE_KEY, WEBHOOK_SECRET, JIRA_API_TOKEN, JIRA_WEBHOOK_SECRET } = world.env;
  const secrets = [
    PRIVATE_KEY.split('\n')[2],
    WEBHOOK_SECRET,
    JIRA_API_TOKEN,
    JIRA_WEBHOOK_SECRET,
    'ghs_',
    btoa('x-access-token:'),
  ];
  const places = [
    world.server.stdout,
    world.server.stderr,
    processes,
    ...filesUnder(world.dataDir).map((file) => readFileSync(file, 'latin1')),
  ];
  expect(secrets.filter((secret) => places.some((text) => text.includes(secret)))).toEqual([]);
});
