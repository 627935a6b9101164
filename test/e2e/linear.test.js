import { stringify } from 'yaml';
import { runAction } from '../cli/action/runner.js';
import { startFakeLinear } from '../fakes/linear/index.js';
import { runCommand } from '../support/command.js';
import { removeRepositories } from '../support/git-repository.js';
import { checkOn, reportOn, statusesIn } from './reading.js';
import { CRITERIA, openShop } from './shop.js';
import { startWorld } from './world.js';

const CONFIG = { linear: { teams: { '*': ['ENG', 'SEC'] } } };
const listed = (criteria) => `## Acceptance criteria\n\n${criteria.map((text) => `- [ ] ${text}`).join('\n')}`;

let linear;
let world;
let count = 0;
beforeAll(async () => {
  linear = await startFakeLinear();
  linear.visibility.SEC = 'private';
  world = await startWorld({ env: linear.env, config: CONFIG });
});
afterAll(async () => {
  await Promise.all([world.close(), linear.close()]);
  removeRepositories();
});

function open(team = 'ENG', options = {}) {
  const key = `${team}-${++count}`;
  linear.addIssue(key, { title: 'Coupons at checkout', description: listed(CRITERIA) });
  const { repo, openPull } = openShop(world, options);
  return { key, repo, pull: openPull({ title: 'Add coupons', branch: `dana/${key.toLowerCase()}-coupons` }) };
}

const deliver = (key, options) => linear.deliver(`${world.server.url}/api/linear/webhooks`, key, options);

test('a branch links an issue, its webhook updates the report, and Jira is never asked', async () => {
  const { key, pull } = open();
  await world.settle();
  expect(reportOn(pull).body).toContain(`[${key}](https://linear.app/acme/issue/${key}/slug) Coupons at checkout`);
  expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'missing', 'missing', 'manual']);
  linear.editIssue(key, { description: listed([...CRITERIA, 'The changelog mentions gift cards']) });
  expect([await deliver(key, { secret: 'wrong' }), await deliver(key, { age: 120_000 })]).toEqual([401, 401]);
  expect(await deliver(key)).toBe(200);
  await world.settle();
  expect(reportOn(pull).body).toContain('gift cards');
  expect(world.jira.requests).toEqual([]);
  expect(linear.requests.filter(({ text }) => text.includes('mutation'))).toEqual([]);
});

test.each([
  ['a private team', 'SEC', {}, 'linear.quote_restricted'],
  ['a public repository', 'ENG', { private: false }, 'linear.quote_in_public'],
])("with %s, the issue's words are withheld", async (_, team, options, setting) => {
  const { pull } = open(team, options);
  await world.settle();
  expect(reportOn(pull).body).toContain(setting);
  expect(reportOn(pull).body + checkOn(pull).summary).not.toMatch(/at checkout|loyalty/);
});

test('an issue that moves to a team that is not mapped is withdrawn', async () => {
  const { key, pull } = open();
  await world.settle();
  linear.moveIssue(key, 'HR-1');
  await deliver('HR-1');
  await world.settle();
  expect(pull.ourComments).toEqual([]);
  expect(checkOn(pull).summary).toContain('linear.teams');
});

test('analyze grades an issue, and writes no comment even when asked', async () => {
  const { key } = open();
  const { json } = await world.cli('analyze', '--ticket', key.toLowerCase(), '--json');
  expect([json.ticket_key, json.analysis_result.criteria.length]).toEqual([key, CRITERIA.length]);
  expect(await world.cli('analyze', '--ticket', key, '--publish')).toMatchObject({ status: 2 });
});

test('doctor checks the key, each team and the webhook', async () => {
  const { json } = await world.cli('doctor', '--json');
  expect(json.checks.filter(({ check }) => check.startsWith('linear.'))).toMatchObject([
    { check: 'linear.login', status: 'ok', message: 'Signed in as PR Agent.' },
    { check: 'linear.teams', status: 'ok' },
    { check: 'linear.teams', message: expect.stringContaining('SEC') },
    { check: 'linear.updates', status: 'ok' },
  ]);
});

test('a key that a reply echoes is never printed', async () => {
  const { LINEAR_API_KEY } = linear.env;
  linear.fail('/graphql', { status: 400, body: { errors: [{ message: `Bad header ${LINEAR_API_KEY}` }] } });
  const { status, stderr } = await runCommand(['analyze', '--ticket', 'ENG-1'], { env: world.env, cwd: world.dir });
  expect([status, stderr]).toEqual([3, expect.stringContaining('Bad header [secret]')]);
});

test("the Action reads an issue with the step's variables", async () => {
  const { key, repo, pull } = open();
  const inputs = { config: stringify({ github: { write_interval: 0 }, ...CONFIG }) };
  expect((await runAction(world, repo, { inputs, env: linear.env })).status).toBe(0);
  expect(reportOn(pull).body).toContain(`[${key}]`);
});
