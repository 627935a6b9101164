import { stringify } from 'yaml';
import { runAction } from '../cli/action/runner.js';
import { startFakeAzure } from '../fakes/azure/index.js';
import { removeRepositories } from '../support/git-repository.js';
import { checkOn, reportOn, statusesIn } from './reading.js';
import { CRITERIA, openShop } from './shop.js';
import { startWorld } from './world.js';

const CONFIG = { azure: { projects: { '*': ['Web Shop'] } } };
const listed = (criteria) =>
  `<ul>${criteria.map((text) => `<li>${text.replace(/`(.+?)`/g, '<code>$1</code>')}</li>`).join('')}</ul>`;

let azure;
let world;
beforeAll(async () => {
  azure = await startFakeAzure();
  world = await startWorld({ env: azure.env, config: CONFIG });
});
afterAll(async () => {
  await Promise.all([world.close(), azure.close()]);
  removeRepositories();
});

function open(options) {
  const key = azure.addItem({ title: 'Coupons at checkout', criteria: listed(CRITERIA) });
  const { repo, openPull } = openShop(world, options);
  return { key, repo, pull: openPull({ title: 'Add coupons', body: `Fixes ${key}` }) };
}

const deliver = (key, options) => azure.deliver(`${world.server.url}/api/azure/webhooks`, key, options);

test('a work item is linked, its service hook updates the report, and a quoted key links nothing', async () => {
  const { key, pull } = open();
  await world.settle();
  expect(reportOn(pull).body).toContain(`/Web%20Shop/_workitems/edit/${key.slice(3)}) Coupons at checkout`);
  expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'missing', 'missing', 'manual']);
  azure.editItem(key, { criteria: listed([...CRITERIA, 'The changelog mentions gift cards, as AB#77 asks']) });
  for (const auth of ['basic', 'header'])
    expect([await deliver(key, { auth, secret: 'wrong' }), await deliver(key, { auth })]).toEqual([401, 200]);
  await world.settle();
  expect(reportOn(pull).body).toContain('gift cards');
  expect(reportOn(pull).body + checkOn(pull).summary).not.toContain('AB#77');
});

test("on a public repository, the item's words are withheld", async () => {
  const { pull } = open({ private: false });
  await world.settle();
  expect(reportOn(pull).body).toContain('azure.quote_in_public');
  expect(reportOn(pull).body + checkOn(pull).summary).not.toMatch(/at checkout|loyalty/);
});

test('an item that moves to a project that is not mapped is withdrawn, even after the merge', async () => {
  const { key, pull } = open();
  await world.settle();
  pull.merge();
  await world.settle();
  expect(pull.ourComments).toHaveLength(1);
  azure.editItem(key, { project: 'HR' });
  await deliver(key);
  await world.settle();
  expect(pull.ourComments).toEqual([]);
});

test('analyze grades a work item', async () => {
  const { key } = open();
  const { json } = await world.cli('analyze', '--ticket', key.toLowerCase(), '--json');
  expect([json.ticket_key, json.analysis_result.criteria.length]).toEqual([key, CRITERIA.length]);
});

test('a token that a reply echoes is never printed', async () => {
  await world.settle();
  azure.fail('GET', { status: 400, body: { message: `Bad token ${azure.env.AZURE_DEVOPS_TOKEN}` } });
  const { status, stderr } = await world.cli('analyze', '--ticket', 'AB#101');
  expect([status, stderr]).toEqual([3, expect.stringContaining('Bad token [secret]')]);
});

test("the Action reads a work item with the step's variables", async () => {
  const { repo, pull } = open();
  const inputs = { config: stringify({ github: { write_interval: 0 }, ...CONFIG }) };
  expect((await runAction(world, repo, { inputs, env: azure.env })).status).toBe(0);
  expect(reportOn(pull).body).toContain('Coupons at checkout');
});

test('doctor checks the token, each project, the fields and the service hook', async () => {
  open();
  world.configure({ azure: { projects: { '*': ['Web Shop', 'Web Shpo'] }, criteria_fields: ['Criteria'] } });
  const { json } = await world.cli('doctor', '--json');
  expect(json.checks.filter(({ check }) => check.startsWith('azure.'))).toMatchObject([
    { check: 'azure.login', status: 'ok', message: 'Signed in as PR Agent.' },
    { check: 'azure.projects', status: 'ok' },
    { check: 'azure.projects', status: 'failure', message: expect.stringContaining('Web Shpo') },
    { check: 'azure.fields', status: 'failure' },
    { check: 'azure.updates', status: 'ok' },
  ]);
});
