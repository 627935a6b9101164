import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startWorld } from '../../e2e/world.js';

let world;

async function start(options) {
  world = await startWorld({ serve: false, ...options });
  world.jira.addIssue('SHOP-1', { criteria: ['It works'], criteriaField: 'Acceptance Criteria' });
}
afterEach(() => world.close());

/** The exit status, and what was not ok as `status check: message` lines. */
async function examine() {
  const { status, json, stdout, stderr } = await world.cli('doctor', '--json');
  expect([stderr, json.ok]).toEqual(['', status === 0]);
  for (const name of ['JIRA_API_TOKEN', 'JIRA_WEBHOOK_SECRET', 'WEBHOOK_SECRET', 'PRIVATE_KEY'])
    if (world.env[name]) expect(stdout).not.toContain(world.env[name].slice(-70).split('\n')[0]);
  const faults = json.checks.filter((each) => each.status !== 'ok');
  return { status, json, faults: faults.map((each) => `${each.status} ${each.check}: ${each.message}`) };
}

const lines = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test.each([
  ['SQLite and Jira Cloud', {}],
  ['Redis and Data Center', { backend: 'redis', jira: { flavor: 'data-center', contextPath: '/jira' } }],
])('a sound set-up on %s passes, and nothing is written', async (_, options) => {
  await start(options);
  world.github.install('acme');
  const { status, faults, json } = await examine();
  expect([status, faults]).toEqual([0, []]);
  expect(Object.fromEntries(json.checks.map(({ check, message }) => [check, message]))).toMatchObject({
    'github.installations': expect.stringContaining('1 installation'),
    'jira.projects': expect.stringContaining('SHOP'),
    'jira.fields': expect.stringContaining('Acceptance Criteria (customfield_'),
    storage: expect.stringContaining(options.backend ? 'noeviction' : 'SQLite'),
    language_servers: expect.stringMatching(/typescript.*python/),
  });
  expect([world.github.writes, world.jira.writes]).toEqual([[], []]);
});

test('one run names every fault of the set-up with its fix', async () => {
  await start({
    config: {
      jira: { projects: { '*': ['SHOP', 'SHPO'] }, criteria_fields: ['Acceptance Criteria', 'Criterea'] },
      symbols: { servers: { python: ['no-such-language-server'] } },
      model: { provider: 'anthropic', name: 'any' },
    },
    env: { WEBHOOK_SECRET: '', JIRA_WEBHOOK_SECRET: '', PORT: 'eighty' },
  });
  const { github } = world;
  github.app.permissions.checks = 'read';
  github.app.events = github.app.events.filter((event) => event !== 'merge_group');
  github.install('acme', { permissions: { issues: 'write' } });
  github.install('slow', { permissions: { statuses: undefined } });
  github.install('paused').suspend();
  expect(await examine()).toMatchObject({
    status: 2,
    faults: lines(
      /^failure server: PORT is "eighty"\. Use/,
      /^failure github.permissions: The app lacks the permission "checks: write", the event "merge_group"\. Add/,
      /^failure github.installations: The installation on slow lacks the permission "statuses: read"\. An owner/,
      /^warning github.installations: The installation on paused is suspended/,
      /^failure github.webhooks: WEBHOOK_SECRET is not set\. Set/,
      /^warning jira.projects: SHPO shows no ticket.* Check its key/,
      /^failure jira.fields: Jira shows no field "Criterea"\. Correct/,
      /^warning jira.updates: .* jira.poll_interval/,
      /^failure language_servers: The server for python .* symbols.servers.python/,
      /^failure model: .* Set ANTHROPIC_API_KEY/,
    ),
  });
});

test('a broken settings file, an unusable data folder and an old git do not stop the other checks', async () => {
  await start();
  const bin = join(world.dir, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'git'), '#!/bin/sh\necho git version 2.30.2\n', { mode: 0o755 });
  writeFileSync(world.env.PR_AGENT_CONFIG, 'jira:\n  projcts: {}\n');
  writeFileSync(world.dataDir, '');
  world.env.PATH = bin;
  expect(await examine()).toMatchObject({
    status: 2,
    faults: lines(
      /^failure settings: .*line 2: .*Did you mean "projects"/,
      /^failure data_folder: Cannot write .* Set PR_AGENT_DATA_DIR/,
      /^failure github.installations: The app is installed nowhere/,
      /^failure git: This is git 2.30.2\. Install 2.32/,
    ),
  });
});

test('services that fail give exit status 3', async () => {
  await start({ backend: 'redis' });
  world.github.fail({ path: '/app' }, { status: 503 });
  world.jira.expireToken({ silently: true });
  await world.redis.down();
  expect(await examine()).toMatchObject({
    status: 3,
    faults: lines(
      /^failure github.app: .*503/,
      /^failure jira.login: .*JIRA_API_TOKEN/,
      /^failure storage: Cannot reach/,
    ),
  });
});

test('it tells of a project that Jira refuses, and of events that found no server', async () => {
  await start();
  world.github.install('acme');
  const [event] = world.github.takeEvents();
  world.github.deliveries.push({ id: '1', event, status: 0, redelivery: false, at: world.github.now() });
  world.jira.fail('/search', { status: 400, body: { errorMessages: ["The value 'SHOP' does not exist."] } });
  expect((await examine()).faults).toEqual(
    lines(/^warning github.webhooks: 1 event .* webhook URL/, /^failure jira.projects: Jira refuses to search SHOP/),
  );
});

test('an installation that may not read workflow runs gets only a warning', async () => {
  await start();
  world.github.install('early', { permissions: { actions: undefined } });
  expect((await examine()).faults).toContainEqual(expect.stringMatching(/^warning .* early lacks .*"actions: read"/));
});

test("with no app, it reads the folder's .env and config.yml, and prints plain text", async () => {
  await start();
  writeFileSync(join(world.dir, '.env'), 'PORT=8123\n');
  world.env = { HOME: world.dir };
  const { status, stdout } = await world.cli('doctor');
  expect(status).toBe(2);
  expect(stdout).toMatch(/^ok +server +It listens on localhost:8123/m);
  expect(stdout).toMatch(/^failure +github.app +No GitHub App is set up\. Run `pr-agent serve`/m);
  expect(stdout).toMatch(/^failure +jira.login +jira.projects is set, but no Jira is/m);
  expect(stdout).toMatch(/\n2 failures, 0 warnings\.\n$/);
});
