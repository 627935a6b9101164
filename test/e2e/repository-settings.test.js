import { checkOn, commentWrites, reportOn, statusesIn } from './reading.js';
import { CRITERIA, DELIVERS, openShop, UNRELATED } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

async function opened(options, spec) {
  const pull = openShop(world, options).openPull(spec);
  await world.settle();
  return pull;
}

test('the definition of done is added to every ticket', async () => {
  const pull = await opened({ settings: 'definition_of_done: [Unit tests are added]' });
  expect(reportOn(pull).body).toContain('| ❌&nbsp;5 | Unit tests are added _(definition of done)_ |');
});

test.each([
  'exclude: ["src/cart.*"]',
  'exclude: [“src/cart.*”]',
  'exclude:\n  - ‘src/cart.*’',
  'exclude: [src\\cart.*]',
])('files are no evidence under %j', async (settings) => {
  const pull = await opened({ settings }, { files: { ...DELIVERS[1], ...UNRELATED } });
  expect(statusesIn(reportOn(pull).body)[0]).toBe('missing');
});

test('the settings may stand in pr-agent.yaml, but not in both files', async () => {
  const files = { '.github/pr-agent.yaml': 'mode: enforce' };
  expect(checkOn(await opened({ files })).conclusion).toBe('failure');
  expect(checkOn(await opened({ files, settings: 'mode: advise' }))).toMatchObject({
    conclusion: 'action_required',
    summary: expect.stringContaining('Keep one of them'),
  });
});

test.each([
  ['auto', CRITERIA, 1],
  ['auto', [], 0],
  ['always', [], 1],
  ['never', CRITERIA, 0],
])('comment: %s, with %j, gives %i comments and a full check', async (comment, criteria, comments) => {
  const pull = await opened({ settings: `comment: ${comment}`, ticket: { criteria } });
  expect(pull.ourComments).toHaveLength(comments);
  expect(checkOn(pull).summary).toContain('| Criterion |');
});

test("a repository's own phrase links a ticket", async () => {
  const { key, openPull } = openShop(world, { settings: 'link_phrases: [Erledigt]' });
  const pull = openPull({ title: 'Add coupons', body: `Damit ist viel getan. Erledigt ${key}` });
  await world.settle();
  expect(reportOn(pull).body).toContain(key);
});

test.each([
  ['a dependency bot', undefined, { author: 'dependabot[bot]' }],
  ['a label', 'skip: { labels: [chore] }', { labels: ['Chore'] }],
  ['a draft', 'skip: { drafts: true }', { draft: true }],
])('a pull request is skipped for %s', async (_, settings, spec) => {
  const pull = await opened({ settings }, spec);
  expect(checkOn(pull).conclusion).toBe('skipped');
  expect(pull.ourComments).toEqual([]);
});

test.each([
  ['mode: enforce', 'action_required'],
  ['mode: enforce\nrequire_ticket: false', 'neutral'],
  ['require_ticket: true', 'neutral'],
])('with %j, a pull request without a ticket is %s', async (settings, conclusion) => {
  expect(checkOn(await opened({ settings }, { title: 'Add coupons' })).conclusion).toBe(conclusion);
});

test('only a partly met criterion gets an annotation', async () => {
  const stub =
    'export class GiftLedger {\n  redeemVoucher(voucher: string): void { throw new Error("Not implemented"); }\n}\n';
  const files = { ...DELIVERS[1], 'src/ledger.ts': stub };
  const pull = await opened({ ticket: { criteria: CRITERIA.slice(0, 2) } }, { files });
  expect(statusesIn(checkOn(pull).summary)).toEqual(['evidenced', 'partial']);
  expect(checkOn(pull).annotations).toMatchObject([
    { path: 'src/ledger.ts', start_line: 2, title: expect.stringContaining('criterion 2') },
  ]);
});

describe('criteria about CI and reviews', () => {
  const ticket = { criteria: [CRITERIA[0], 'CI is green', 'The pull request is approved by a reviewer'] };

  test('are settled by their events', async () => {
    const { repo, openPull } = openShop(world, { ticket });
    const pull = openPull();
    const run = repo.addCheckRun(pull.headSha, 'tests');
    await world.settle();
    expect(statusesIn(reportOn(pull).body)[1]).toBe('unchecked');
    repo.completeCheckRun(run, 'success');
    await world.settle();
    expect(statusesIn(reportOn(pull).body)[1]).toBe('evidenced');

    world.clearLogs();
    pull.push(UNRELATED);
    const again = repo.addCheckRun(pull.headSha, 'tests');
    await world.settle();
    repo.completeCheckRun(again, 'success');
    await world.settle();
    expect([...commentWrites(world.github), ...world.jira.writes]).toEqual([]);

    pull.review('maya');
    await world.settle();
    expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'evidenced', 'evidenced']);
  });

  test('are the only reason to look again on those events', async () => {
    const pull = await opened();
    world.clearLogs();
    pull.repository.addCheckRun(pull.headSha, 'tests', 'success');
    pull.repository.setStatus(pull.headSha, 'deploy', 'success');
    pull.review('maya');
    await world.settle();
    expect(world.github.requests).toEqual([]);
  });
});

test('a rule adds its criteria only where the change touches its paths', async () => {
  const settings = 'rules:\n  - paths: [db/]\n    criteria: [A migration has a rollback]\n';
  expect(reportOn(await opened({ settings })).body).not.toContain('rollback');
  const files = { ...DELIVERS[1], 'db/001.sql': 'ALTER TABLE carts ADD coupon text;\n' };
  const { body } = reportOn(await opened({ settings }, { files }));
  expect(body).toContain('A migration has a rollback');
  expect(statusesIn(body)[4]).not.toBe('evidenced');
});

test('a value that changes unasked is news, and is shown with before and after', async () => {
  const price = (cents) => ({ 'src/prices.ts': `export const COUPON_PRICE = ${cents};\n` });
  const pull = await opened({ files: price(2900) });
  pull.push(price(900));
  await world.settle();
  expect(reportOn(pull).body).toContain('1 changed value');
  expect(reportOn(pull).body).toContain('`export const COUPON_PRICE = 2900;` → `export const COUPON_PRICE = 900;`');
});
