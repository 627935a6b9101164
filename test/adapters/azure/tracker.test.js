import { azure } from '../../../src/adapters/azure/tracker.ts';
import { githubIssues } from '../../../src/adapters/github-issues/tracker.ts';
import { trackerSetupOf } from '../../../src/cli/wiring/trackers.ts';
import { settingsSchema } from '../../../src/domain/settings/operator.ts';
import { findLinks } from '../../../src/tickets/links.ts';
import { startFakeAzure } from '../../fakes/azure/index.js';

const WANTED = ['A code works once', 'A total < 0 returns 410'];
const LIST = '<ul><li>A code works <b>once</b></li><li>A total &lt; 0 returns 410&nbsp;</li></ul>';

let fake;
beforeAll(async () => {
  fake = await startFakeAzure();
});
afterAll(() => fake.close());

function setupOf(env = fake.env, more = {}) {
  return trackerSetupOf(
    { env, settings: settingsSchema.parse({ azure: { projects: { 'a/*': ['web shop'] }, ...more } }) },
    false,
  );
}
const read = async (key, tracker = azure.open(setupOf())) => (await tracker.read(key, { repository: 'a/b' })).ticket;
const stated = ({ asks }) => asks.filter(({ origin }) => origin === 'stated').map(({ text }) => text);

test.each([
  ['an HTML list', { criteria: LIST }],
  [
    'lines of divs',
    { criteria: '<div>A code works once</div><div>A total &lt; 0 returns 410<br></div><div><br></div>' },
  ],
  ['numbered lines with breaks', { criteria: '<div>1. A code works once<br>2. A total &lt; 0 returns 410</div>' }],
  [
    'Markdown typed into HTML',
    { criteria: '<div>- A code works **once**</div><div>- A `total &lt; 0` returns 410</div>' },
  ],
  ['Markdown sent as HTML', { criteria: '- A code works once\r\n- A total &lt; 0 returns 410' }],
  ['Markdown', { markdown: true, criteria: '- [ ] A code works **once**\n- [x] A `total &lt; 0` returns 410' }],
  [
    'a section of the description',
    { description: `<div>For the sale.</div><div><b>Acceptance criteria:</b></div>${LIST}` },
  ],
  [
    "a bug's description, without its steps",
    { type: 'Bug', description: `<h2>Acceptance criteria</h2>${LIST}`, steps: '<ol><li>Open the cart</li></ol>' },
  ],
])('criteria are read from %s', async (_, spec) => {
  expect(stated(await read(fake.addItem(spec)))).toEqual(WANTED);
});

test("a bug's steps give its expected result", async () => {
  const steps = '<ol><li>Enter a code twice</li></ol><div><b>Expected result:</b> The second try is refused</div>';
  const { asks } = await read(fake.addItem({ type: 'Bug', steps }));
  expect(asks).toContainEqual(expect.objectContaining({ origin: 'expected', text: 'The second try is refused' }));
});

test('the setting names other fields', async () => {
  const key = fake.addItem({ criteria: 'Not this one', fields: { 'Custom.Done': LIST } });
  expect(stated(await read(key, azure.open(setupOf(fake.env, { criteria_fields: ['Custom.Done'] }))))).toEqual(WANTED);
});

test('a reopening is found on any page of the updates', async () => {
  const key = fake.addItem();
  for (let n = 0; n < 210; n++) fake.editItem(key, { title: `Coupons ${n}` });
  fake.editItem(key, { closed: true });
  expect(await read(key)).toMatchObject({ open: false, reopenedAt: null });
  fake.editItem(key, { closed: false });
  expect(await read(key)).toMatchObject({ open: true, reopenedAt: expect.stringMatching(/Z$/) });
});

test("a task without criteria shows its parent's, unless that is hidden or in another project", async () => {
  const parents = [{}, { project: 'HR' }, { hidden: true }].map((spec) => fake.addItem({ criteria: LIST, ...spec }));
  const tasks = await Promise.all(parents.map((parent) => read(fake.addItem({ type: 'Task', parent }))));
  expect(tasks.map(({ asks }) => asks.at(-1).origin)).toEqual(['parent', 'inferred', 'inferred']);
});

test("an epic's children are listed", async () => {
  const parent = fake.addItem({ type: 'Epic' });
  const children = [fake.addItem({ parent }), fake.addItem({ parent })];
  expect(await azure.open(setupOf()).children(parent)).toEqual(children);
});

test('an item of a project that is not mapped is refused without naming the project', async () => {
  const refused = read(fake.addItem({ project: 'Layoffs' }));
  await expect(refused).rejects.toMatchObject({ kind: 'forbidden', message: expect.not.stringContaining('Layoffs') });
});

test.each([
  [{ status: 203, html: '<html>Sign in</html>' }, { kind: 'unauthorized' }],
  [{ status: 404, body: { message: 'TF401232' } }, { kind: 'not-found' }],
  [{ status: 404, html: '<html>No such organisation</html>' }, { kind: 'bad-reply' }],
  [
    { status: 429, headers: { 'retry-after': '17' } },
    { kind: 'rate-limited', retryAfterSeconds: 17 },
  ],
  [{ status: 503 }, { kind: 'unavailable' }],
])('the fault %j is %j', async (fault, expected) => {
  fake.fail('GET', fault);
  await expect(read('AB#101')).rejects.toMatchObject({ service: 'azure', ...expected });
});

test('a good reply that asks for a pause is used, and holds back the next request', async () => {
  const tracker = azure.open(setupOf());
  const body = { id: 7, rev: 1, fields: { 'System.TeamProject': 'Web Shop', 'System.Title': 'Coupons' } };
  fake.fail('GET', { status: 200, headers: { 'retry-after': '120' }, body });
  const before = fake.requests.length;
  expect((await read('AB#7', tracker)).title).toBe('Coupons');
  await expect(read('AB#7', tracker)).rejects.toMatchObject({ kind: 'rate-limited' });
  expect(fake.requests).toHaveLength(before + 1);
});

describe('linking', () => {
  // Linking sends no request.
  const env = { AZURE_DEVOPS_URL: 'https://dev.azure.com/acme/Web%20Shop/_boards', AZURE_DEVOPS_TOKEN: 'token' };
  const pullOf = (parts) => ({ repository: 'a/b', title: 'Coupons', body: '', branch: 'x', messages: [], ...parts });

  test.each([
    [{ body: 'Fixes AB#1, AB#2' }, ['AB#1', 'AB#2']],
    [{ body: 'Adds the coupons of ab#12 to the cart.' }, ['AB#12']],
    [{ title: 'Coupons (AB#12)' }, ['AB#12']],
    [{ branch: 'feature/ab-123-coupons' }, ['AB#123']],
    [{ branch: 'ab-2-checkout-test' }, []],
    [{ messages: ['Add coupons\n\nAB#12'] }, ['AB#12']],
    [{ body: '[AB#12](https://dev.azure.com/acme/0f3c/_workitems/edit/12)' }, ['AB#12']],
    [{ body: 'Closes [Coupons](https://acme.visualstudio.com/Web%20Shop/_workitems/edit/12/)' }, ['AB#12']],
    [{ body: 'https://dev.azure.com/acme/Shop/_boards/board/t/Team/Stories/?workitem=12' }, ['AB#12']],
    [{ body: 'Fixes https://dev.azure.com/acme-other/Shop/_workitems/edit/12' }, []],
    [{ body: 'Fixes #12. Blocked by AB#13.' }, ['a/b#12']],
    [{ body: 'Fixes acme/ab#12' }, ['acme/ab#12']],
  ])('%j links %j', (parts, keys) => {
    const trackers = [githubIssues, azure].map((kind) => kind.open(setupOf(env), { githubHost: 'github.com' }));
    const syntaxes = trackers.map((tracker) => tracker.linking(pullOf(parts), []).syntax);
    expect(findLinks(pullOf(parts), { syntaxes, phrases: [] }).map(({ key }) => key)).toEqual(keys);
  });

  test.each([
    [{}, 'a/b', 'no Azure Boards is set up'],
    [env, 'other/b', '`azure.projects`'],
  ])('with %j, %s links nothing and is told why', (variables, repository, words) => {
    const { syntax, unmapped, obstacle } = azure
      .open(setupOf(variables))
      .linking(pullOf({ repository, body: 'AB#12' }), []);
    expect([syntax.inLine('AB#12'), unmapped]).toEqual([[], ['AB#12']]);
    expect(obstacle('AB#12')).toContain(words);
  });
});
