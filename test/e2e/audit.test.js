import { runCommand } from '../support/command.js';
import { CRITERIA, DELIVERS, delivering, openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
let shop;

const chore = (name) => ({ [`src/${name}.ts`]: `export const ${name} = 1;\n` });

beforeAll(async () => {
  world = await startWorld({ serve: false });
  shop = openShop(world, { ticket: { criteria: CRITERIA.slice(0, 3) } });
  const prose = openShop(world, { ticket: { criteria: [] } }).key;
  const specs = [
    { files: DELIVERS[1] },
    { files: delivering(2, 3), fork: true },
    { title: 'Tidy up \u001B[31m', files: chore('tidy') },
    { title: `${prose} Rework`, files: chore('rework') },
    { title: 'Bump yaml', author: 'dependabot[bot]', files: chore('bump') },
  ];
  for (const [index, spec] of specs.entries()) {
    world.github.advanceClock(60);
    shop.openPull(spec).merge({ method: index % 2 ? 'squash' : 'merge' });
  }
  shop.openPull({ files: chore('open') });
});
afterAll(() => world.close());

const TOTALS = { merged: 5, skipped: 1, failed: 0, tried: 4, with_ticket: 3, with_criteria: 2, stopped: 3 };

test.each([
  ['GitHub', () => []],
  ['local history', () => ['--repo', shop.repo.git.directory]],
])('from %s, it says what enforce would have stopped and why, and makes no write', async (_, source) => {
  const { status, json } = await world.cli('audit', shop.repo.name, ...source(), '--json');
  expect(status).toBe(0);
  expect(json.totals).toEqual(TOTALS);
  expect(json.pulls.map(({ number, score, stopped }) => [number, score, stopped?.cause])).toEqual([
    [5, null, undefined],
    [4, null, 'no-criteria'],
    [3, null, 'no-ticket'],
    [2, 100, undefined],
    [1, 33, 'gaps'],
  ]);
  expect([...world.github.writes, ...world.jira.writes]).toEqual([]);
  expect((await world.cli('state', 'stats', '--json')).json.entries.pull_requests).toBe(0);
});

test('the text names the criteria that were missed, with no colour or progress off a terminal', async () => {
  const { stdout, stderr } = await world.cli('audit', shop.repo.name);
  expect(stdout).toContain('3  of 4 link a ticket (75%)');
  expect(stdout).toContain('would have stopped 3 of 4');
  expect(stdout).toContain(`missing: ${CRITERIA[2]}`);
  expect(stdout + stderr).not.toContain('\u001B');
});

test('--last takes the newest', async () => {
  const { json } = await world.cli('audit', shop.repo.name, '--last', '2', '--json');
  expect(json.pulls.map(({ number }) => number)).toEqual([5, 4]);
});

test('an outage is set apart, and never counted as a ticket without criteria', async () => {
  world.jira.fail(`/issue/${shop.key}`, { status: 503 });
  const { status, json } = await world.cli('audit', shop.repo.name, '--json');
  expect(status).toBe(3);
  expect(json.totals).toMatchObject({ failed: 1, tried: 3 });
  expect(json.pulls.at(-1)).toMatchObject({ stopped: null, error: expect.stringContaining('503') });
});

test('without Jira, it says that the keys it saw need one', async () => {
  const env = { ...world.github.env, PR_AGENT_DATA_DIR: world.dataDir };
  const { stdout } = await runCommand(['audit', shop.repo.name], { env });
  expect(stdout).toContain('set JIRA_SERVER_URL');
});
