import { runCommand } from '../support/command.js';
import { gitIn, removeRepositories, temporaryFolder } from '../support/git-repository.js';
import { CRITERIA, DELIVERS, openShop, UNRELATED } from './shop.js';
import { startWorld } from './world.js';

let world;
let shop;
let clone;
let start;

const CI_PASSES = 'The CI build passes';

beforeAll(async () => {
  world = await startWorld();
  world.jira.addIssue('SHOP-900', { title: 'Loyalty', type: 'Epic', criteria: [] });
  const criteria = [CRITERIA[0], CRITERIA[2], CRITERIA[3], CI_PASSES];
  shop = openShop(world, { private: true, ticket: { criteria, parent: 'SHOP-900', type: 'Story' } });
  world.jira.addIssue('SHOP-901', { title: 'Secret vouchers', criteria: [CRITERIA[1]], securityLevel: 'Staff' });
  start = shop.repo.tip();
  const pull = shop.openPull({ title: 'Add coupons', body: `Closes ${shop.key}` });
  shop.repo.addCheckRun(pull.headSha, 'build', 'success');
  await world.settle();
  pull.comment('/confirm 3 seen on staging\n/waive 2 the guide has moved', { by: 'maya' });
  await world.settle();
  pull.merge({ method: 'squash' });
  shop.openPull({ title: 'SHOP-901 Add a ledger', files: DELIVERS[2] }).merge();
  shop.repo.commit(UNRELATED, { message: 'SHOP-404 Round the tax' });
  await world.settle();
  clone = temporaryFolder();
  gitIn(clone, 'clone', '--quiet', shop.repo.git.directory, '.');
  gitIn(clone, 'remote', 'set-url', 'origin', `http://${world.env.GHE_HOST}/${shop.repo.name}.git`);
  world.clearLogs();
});
afterAll(() => world.close().finally(removeRepositories));

const withoutState = () => ({ PR_AGENT_DATA_DIR: temporaryFolder() });
const WITHOUT_APP = { APP_ID: '', PRIVATE_KEY: '' };

const trace = (env, ...args) =>
  runCommand(['trace', '--repo', clone, ...args], { env: { ...world.env, ...env }, cwd: world.dir });
const release = (env, ...args) => trace(env, '--from', start, ...args);
const ticketIn = ({ json }, key = shop.key) => json.tickets.find((ticket) => ticket.key === key);
const statusesIn = (run) => ticketIn(run).criteria.map(({ status }) => status);

test.each([
  ['the state', () => ({})],
  ["our comment's signed marker", withoutState],
])('overrides come from %s, with their authors, and nothing is written', async (_, env) => {
  const run = await release(env(), '--json');
  expect(statusesIn(run)).toEqual(['evidenced', 'waived', 'confirmed', 'evidenced']);
  expect(ticketIn(run)).toMatchObject({
    outcome: 'delivered',
    overrides: [
      { verb: 'waive', by: 'maya', why: 'the guide has moved', criterion: 2, pull: 1, set_aside: null },
      { verb: 'confirm', by: 'maya', criterion: 3, set_aside: null },
    ],
  });
  expect(ticketIn(run, 'SHOP-404')).toMatchObject({ outcome: null, error: expect.any(String) });
  expect([run.status, run.json.notices, world.github.writes, world.jira.writes]).toEqual([0, [], [], []]);
});

test('with a token alone the signature cannot be checked, so overrides are listed and do not count', async () => {
  const run = await release(
    { ...withoutState(), ...WITHOUT_APP, GITHUB_TOKEN: world.github.personalToken('maya') },
    '--json',
  );
  expect(statusesIn(run)).toEqual(['evidenced', 'missing', 'manual', 'evidenced']);
  expect(ticketIn(run).overrides[0]).toMatchObject({ by: 'maya', set_aside: expect.stringContaining('signature') });
  expect(run.json.notices).toEqual([expect.stringContaining('do not count')]);
});

test('an epic brings its children, and a pull request is found by its description alone', async () => {
  const { json } = await trace(withoutState(), '--ticket', 'SHOP-900', '--json');
  expect(json.tickets).toMatchObject([
    { key: 'SHOP-900', outcome: null, not_judged: 'parent', commits: [{ pull: 1 }] },
    { key: shop.key, parent: 'SHOP-900', outcome: 'delivered' },
  ]);
});

test("a private repository's report quotes its tickets, except one with a security level", async () => {
  const { stdout } = await release({}, '--format', 'markdown');
  expect(stdout).toContain('Coupons at checkout');
  expect(stdout).toContain('jira.quote_restricted');
  expect(stdout).not.toMatch(/Secret|voucher/i);
});

test.each([
  ['where GitHub cannot tell that the repository is private', WITHOUT_APP, ['--format', 'html']],
  ['that is for the public', {}, ['--format', 'csv', '--audience', 'public']],
  ["in a workflow's log", { ...WITHOUT_APP, GITHUB_ACTIONS: 'true' }, ['--json']],
])('a report %s quotes no ticket', async (_, env, args) => {
  const { stdout } = await trace(env, '--ticket', shop.key, 'SHOP-901', ...args);
  expect(stdout).toContain('jira.quote_in_public');
  expect(stdout).not.toMatch(/at checkout|lower case|code\.trim|applyCoupon|Secret|voucher/i);
});

test("audit's page opens to the code, under the same rules", async () => {
  const { stdout } = await world.cli('audit', shop.repo.name, '--format', 'html');
  expect(stdout).toContain('Content-Security-Policy');
  expect(stdout).toContain('Stopped by gaps');
  expect(stdout).toContain('code.trim().toLowerCase()');
  expect(stdout).not.toMatch(/Secret|voucher/i);
});
