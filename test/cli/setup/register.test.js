import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applicationOf } from '../../../src/cli/setup/application.ts';
import { readManifest } from '../../../src/cli/setup/manifest.ts';
import { checkOn } from '../../e2e/reading.js';
import { startFakeGitHub } from '../../fakes/github/index.js';
import { runCommand, startService } from '../../support/command.js';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { until } from '../../support/until.js';

const EXAMPLE = readFileSync(new URL('../../../.env.example', import.meta.url), 'utf8');

let github;
let cwd;
let env;
let server;

beforeEach(async () => {
  github = await startFakeGitHub();
  cwd = temporaryFolder();
  env = { GHE_HOST: github.env.GHE_HOST, GHE_PROTOCOL: 'http', HOME: cwd, HOST: '127.0.0.1', PORT: '0' };
});
afterEach(async () => {
  await server?.stop('SIGKILL');
  await github.close();
  expect(github.unexpected).toEqual([]);
});
afterAll(removeRepositories);

const envFile = () => join(cwd, '.env');
const attribute = (html, pattern) => pattern.exec(html)[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const servingUrl = () => until(() => server.logs().find(({ url }) => url)?.url);

/** Gives the address that the terminal says to open. */
async function start() {
  server = await startService(['serve'], { env, cwd });
  return /Open (\S+)/.exec(server.stderr)[1];
}

/** Fills in the pages as a browser would, and gives the address that GitHub sends it back to. */
async function createOnGitHub(first, answers = {}) {
  const questions = await (await fetch(first)).text();
  const state = attribute(questions, /name="state" value="(.*?)"/);
  const query = new URLSearchParams({ state, address: 'https://hooks.example.com', organisation: '', ...answers });
  const review = await (await fetch(new URL(`${attribute(questions, /action="(.*?)"/)}?${query}`, first))).text();
  const body = new URLSearchParams({ manifest: attribute(review, /name="manifest" value="(.*?)"/) });
  const reply = await fetch(attribute(review, /action="(.*?)"/), { method: 'POST', body, redirect: 'manual' });
  return reply.headers.get('location');
}

test('serve without credentials registers an app, saves it privately, and goes on to check pull requests', async () => {
  writeFileSync(envFile(), `${EXAMPLE}MINE=kept\n`, { mode: 0o644 });
  const first = await start();
  expect(server.stderr).toContain(`cloudflared tunnel --url ${server.url}`);
  const statuses = ['/healthz', '/readyz'].map(async (path) => (await fetch(server.url + path)).status);
  expect(await Promise.all(statuses)).toEqual([200, 503]);

  const back = await createOnGitHub(first, { organisation: 'acme' });
  const done = await (await fetch(back)).text();
  expect(done).toContain(`${github.url}/github-apps/pr-agent/installations/new`);
  expect(github.registrations.list).toMatchObject([
    {
      owner: 'acme',
      manifest: {
        ...readManifest(),
        public: false,
        hook_attributes: { url: 'https://hooks.example.com/api/github/webhooks' },
      },
    },
  ]);

  const saved = readFileSync(envFile(), 'utf8');
  expect(statSync(envFile()).mode & 0o777).toBe(0o600);
  expect(saved.replace(/^(APP_ID|PRIVATE_KEY|WEBHOOK_SECRET)=.+$/gm, '$1=')).toBe(`${EXAMPLE}MINE=kept\n`);

  const pull = github.createRepository('acme/shop').openPull({ files: { 'a.ts': 'export const a = 1;\n' } });
  await github.deliverPending({ url: `${await servingUrl()}/api/github/webhooks` });
  expect((await until(() => checkOn(pull))).conclusion).toBe('neutral');
  await expect(fetch(first)).rejects.toThrow();
  expect(await server.stop()).toBe(0);
  const secrets = [
    github.webhooks.secret,
    btoa(github.app.privateKey).slice(0, 80),
    new URL(back).searchParams.get('code'),
  ];
  for (const secret of secrets) expect(server.stdout + server.stderr + done).not.toContain(secret);

  server = await startService(['serve'], { env, cwd });
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
});

test('a model named on the page is saved once it has a key, which may be added meanwhile', async () => {
  const first = await start();
  const answers = { model: ' anthropic/any ' };
  const review = await fetch(`${first.replace('/?', '/review?')}&${new URLSearchParams(answers)}`);
  expect([review.status, await review.text()]).toEqual([400, expect.stringContaining('Set ANTHROPIC_API_KEY')]);

  writeFileSync(envFile(), 'ANTHROPIC_API_KEY=fake\nPR_AGENT_MODEL_URL=http://127.0.0.1:1\n');
  await fetch(await createOnGitHub(first, answers));
  expect(readFileSync(envFile(), 'utf8')).toContain('\nPR_AGENT_MODEL=anthropic/any\n');
  expect((await fetch(`${await servingUrl()}/readyz`)).status).toBe(200);
});

test('the pages are not on the port that a tunnel exposes, and answer only with the state', async () => {
  const first = await start();
  const back = new URL(await createOnGitHub(first));
  expect(github.registrations.list[0].owner).toBe(null);
  expect(new URL(first).hostname).toBe('127.0.0.1');
  expect((await fetch(server.url + back.pathname + back.search)).status).toBe(404);
  for (const state of ['', 'f'.repeat(32), 'é'.repeat(32)]) {
    back.searchParams.set('state', state);
    for (const path of ['/', '/review', back.pathname])
      expect((await fetch(back.origin + path + back.search)).status).toBe(403);
  }
  expect(github.requests.filter(({ service }) => service === 'rest')).toEqual([]);
  expect(await server.stop()).toBe(0);
  expect(existsSync(envFile())).toBe(false);
});

test("GitHub's failure, or a failure to save, loses nothing: a reload finishes", async () => {
  const back = await createOnGitHub(await start());
  const stale = await fetch(back.replace('code=', 'code=0'));
  expect([stale.status, await stale.text()]).toEqual([502, expect.stringContaining('Start again')]);
  github.fail({ path: '/conversions' });
  expect((await fetch(back)).status).toBe(502);
  mkdirSync(envFile());
  expect(await (await fetch(back)).text()).toMatch(/^Cannot save the credentials.*reload/);
  rmdirSync(envFile());
  expect((await fetch(back)).status).toBe(200);
  expect((await fetch(`${await servingUrl()}/readyz`)).status).toBe(200);
  expect(readdirSync(cwd).filter((name) => name.startsWith('.env'))).toEqual(['.env']);
  expect(server.stderr).not.toContain(new URL(back).searchParams.get('code'));
});

test.each([
  ['APP_ID', /^pr-agent: APP_ID is not set\..*\n$/],
  ['WEBHOOK_SECRET', /^pr-agent: WEBHOOK_SECRET is not set\..*\n$/],
])('an app that lacks only %s is an error, and no second app is registered', async (name, line) => {
  const result = await runCommand(['serve'], { env: { ...env, ...github.env, [name]: '' }, cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(line) });
});

describe("the first page's answers", () => {
  const apply = (address, organisation = '') =>
    applicationOf(new URLSearchParams({ address, organisation, state: 's' }), 'https://github.com', 'http://back');

  test.each(['https://x.example/bot', ' https://x.example/bot/ ', 'https://x.example/bot/api/github/webhooks'])(
    '"%s" gives the one webhook address',
    (address) => expect(apply(address).webhookUrl).toBe('https://x.example/bot/api/github/webhooks'),
  );

  test.each([
    ['x.example', '', /no public address/],
    ['https://me:secret@x.example', '', /no public address/],
    ['http://localhost:3000', '', /cannot reach localhost/],
    ['https://x.example', 'acme/shop', /no organisation/],
  ])('"%s" and "%s" are refused with the fix', (address, organisation, cause) => {
    expect(() => apply(address, organisation)).toThrow(cause);
  });
});
