import { inflateRawSync } from 'node:zlib';
import { checkOn, reportOn, statusesIn } from './reading.js';
import { CRITERIA, DELIVERS, openShop } from './shop.js';
import { startWorld } from './world.js';

const SECRET = {
  title: 'Zanzibar launch',
  criteria: [...CRITERIA, '`Cart.applyCoupon` returns 410 for Zanzibar coupons'],
};
const ISSUE = {
  title: SECRET.title,
  body: `## Acceptance criteria\n${SECRET.criteria.map((text) => `- ${text}`).join('\n')}`,
};
const WORDS = /zanzibar|staging|voucher|applyCoupon|410\b/i;

let world;
beforeAll(async () => {
  world = await startWorld({ config: { jira: { projects: { '*': ['SHOP', 'OPEN'] }, quote_in_public: ['OPEN'] } } });
});
beforeEach(() => world.clearLogs());
afterAll(() => world.close());

// Markers and addresses are left out, as their letters and digits can spell anything.
const wordsOf = (value) => JSON.stringify(value).replace(/<!--.*?-->|http:[^)"]+|\b[0-9a-f]{7,}\b/g, '');
const everythingWritten = () => wordsOf(world.github.writes.map(({ body }) => body));
const everythingOn = (pull) => wordsOf([pull.ourComments, pull.repository.checkRuns]);

test('no word of a Jira ticket reaches a public repository, through pushes, edits and commands', async () => {
  const { key, openPull } = openShop(world, { private: false, ticket: SECRET });
  const pull = openPull();
  await world.settle();
  pull.push(DELIVERS[2]);
  pull.comment('/confirm 4\n/confirm 9\n/explain all', { by: 'maya' });
  await world.settle();
  await world.editTicket(key, { criteria: [...SECRET.criteria, 'Zanzibar prices are rounded'] });
  expect(statusesIn(reportOn(pull).body).slice(0, 4)).toEqual(['evidenced', 'evidenced', 'missing', 'confirmed']);
  expect(reportOn(pull).body).toContain('`jira.quote_in_public`');
  expect(everythingWritten()).not.toMatch(WORDS);
});

test('a ticket with a security level is withheld from a private repository too', async () => {
  const pull = openShop(world, { ticket: { ...SECRET, securityLevel: 'Board' } }).openPull();
  await world.settle();
  expect(reportOn(pull).body).toContain('`jira.quote_restricted`');
  expect(everythingWritten()).not.toMatch(WORDS);
});

test("a private repository's issue is withheld from a public one", async () => {
  const issue = openShop(world).repo.openIssue(ISSUE);
  const pull = openShop(world, { private: false }).openPull({ title: 'Add coupons', body: `Closes ${issue.key}` });
  await world.settle();
  expect(statusesIn(reportOn(pull).body)).toHaveLength(5);
  expect(everythingWritten()).not.toMatch(WORDS);
});

test("another installation's private issue cannot be read at all", async () => {
  const issue = openShop(world, { name: 'rival/plans' }).repo.openIssue(ISSUE);
  const pull = openShop(world).openPull({ title: 'Add coupons', body: `Closes ${issue.key}` });
  await world.settle();
  expect(checkOn(pull).title).toBe(`Could not read ${issue.key}`);
  expect(everythingWritten()).not.toMatch(WORDS);
});

test('the operator can let a project be quoted in public', async () => {
  const pull = openShop(world, { private: false, key: 'OPEN-1', ticket: SECRET }).openPull();
  await world.settle();
  expect(reportOn(pull).body).toContain('Zanzibar launch');
});

test.each([
  ['the repository turns public', ({ repo }) => repo.setPrivate(false)],
  ['the ticket gets a security level', ({ key }) => world.editTicket(key, { securityLevel: 'Board' })],
])('when %s, the comment is replaced and earlier checks are blanked', async (_, tighten) => {
  const shop = openShop(world, { ticket: SECRET });
  const [pull, merged] = [shop.openPull(), shop.openPull({ files: DELIVERS[3] })];
  await world.settle();
  pull.push(DELIVERS[2]);
  pull.comment('/confirm 4\n/explain all', { by: 'maya' });
  merged.merge();
  await world.settle();
  const { id } = reportOn(pull);
  expect(everythingOn(pull)).toMatch(WORDS);

  await tighten(shop);
  await world.settle();
  expect(reportOn(pull).id).not.toBe(id);
  expect(statusesIn(reportOn(pull).body)[3]).toBe('confirmed');
  expect(everythingOn(pull)).not.toMatch(WORDS);
  expect(merged.ourComments).toEqual([]);
});

test('a ticket that is restricted after the pull request unlinked it leaves its checks and comment', async () => {
  const { key, openPull } = openShop(world, { ticket: SECRET });
  const pull = openPull({ message: 'Work' });
  await world.settle();
  pull.push(DELIVERS[3]);
  await world.settle();
  const { id } = reportOn(pull);
  pull.edit({ title: `${openShop(world, { ticket: { criteria: [CRITERIA[2]] } }).key} Add coupons` });
  await world.settle();
  await world.editTicket(key, { securityLevel: 'Board' });
  expect(reportOn(pull).id).not.toBe(id);
  expect(everythingOn(pull)).not.toMatch(/zanzibar/i);
});

test("the words of a withheld ticket's removed criterion are neither shown nor in the comment's marker", async () => {
  const { key, openPull } = openShop(world, { private: false, ticket: SECRET });
  const pull = openPull();
  await world.settle();
  await world.editTicket(key, { criteria: CRITERIA });
  const { body } = reportOn(pull);
  expect(body).toContain('A criterion was removed.');
  expect(everythingWritten()).not.toMatch(WORDS);
  const marker = inflateRawSync(Buffer.from(body.split(':')[2], 'base64')).toString();
  expect(JSON.parse(marker).ledger.seen.map(({ text }) => text)).toEqual(['', '', '', '', '']);
});

test('while the comment cannot be written, the check keeps its result and is still withdrawn', async () => {
  const { key, openPull } = openShop(world, { ticket: SECRET });
  world.github.fail({ method: 'POST', path: '/comments' }, { status: 502, times: 5 });
  const pull = openPull();
  await world.settle();
  expect(world.github.writes.filter(({ path }) => path.includes('/check-runs'))).toHaveLength(1);
  await world.editTicket(key, { securityLevel: 'Board' });
  expect(everythingOn(pull)).not.toMatch(WORDS);
});
