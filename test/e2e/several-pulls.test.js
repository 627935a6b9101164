import { checkOn, reportOn, statusesIn } from './reading.js';
import { CRITERIA, DELIVERS, delivering, openShop, UNRELATED } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

const statusesOf = (pull) => statusesIn(checkOn(pull).summary);

/** A shop whose first pull request has delivered criterion 1 and merged, after `release` branched off. */
async function afterFirstMerge(options) {
  const shop = openShop(world, options);
  shop.repo.createBranch('release');
  const first = shop.openPull();
  await world.settle();
  first.merge({ method: 'squash' });
  await world.settle();
  return { ...shop, first };
}

async function opened(shop, spec) {
  const pull = shop.openPull({ files: delivering(2, 3), ...spec });
  await world.settle();
  return pull;
}

test('a ticket delivered in two pull requests is whole in the second, and in Jira', async () => {
  const shop = await afterFirstMerge();
  expect(world.jira.comments(shop.key)[0].text).toContain(CRITERIA[2]);
  expect(world.jira.comments(shop.key)[0].text).toContain('1 of 4 criteria');
  const second = await opened(shop);
  const { body } = reportOn(second);
  expect(statusesIn(body)).toEqual(['evidenced', 'evidenced', 'evidenced', 'manual']);
  expect(body).toContain(`Delivered in \`${shop.first.key}\``);
  expect(body).toContain(`/blob/${shop.first.headSha}/src/cart.ts`);
  expect(body).toContain(`(${shop.first.url}) (merged)`);
  expect(checkOn(second).title).toMatch(/^No gaps found/);

  const { json } = await world.cli('state', 'show', '--pr', second.key, '--json');
  expect(json.verification_result.tickets[0].criteria[0]).toMatchObject({
    basis: 'earlier-pr',
    evidence: expect.arrayContaining([
      expect.objectContaining({ pr_key: shop.first.key, commit_sha: shop.first.headSha }),
    ]),
  });
  const [{ text }, ...others] = world.jira.comments(shop.key);
  expect(others).toEqual([]);
  for (const part of [shop.first.key, second.key, CRITERIA[3]]) expect(text).toContain(part);
  expect(text).not.toContain(CRITERIA[2]);
});

test('an open pull request gains the evidence of another when that one merges, and not before', async () => {
  const shop = openShop(world);
  const first = shop.openPull();
  const second = await opened(shop);
  expect(statusesOf(second)[0]).toBe('missing');
  expect(checkOn(second).summary).toContain(`(${first.url}) (open)`);
  first.merge();
  await world.settle();
  expect(statusesIn(reportOn(second).body)[0]).toBe('evidenced');
});

test("another repository's merged pull request counts", async () => {
  const { key } = await afterFirstMerge();
  const second = await opened(openShop(world), { title: `${key} Record coupons` });
  expect(statusesOf(second)).toEqual(['evidenced', 'evidenced', 'evidenced', 'manual']);
});

test('a backport that lacks the fix gets no credit', async () => {
  const backport = await opened(await afterFirstMerge(), { base: 'release', files: UNRELATED });
  expect(statusesOf(backport)).toEqual(['missing', 'missing', 'missing', 'manual']);
});

test('nothing carries over once the ticket was reopened', async () => {
  const shop = await afterFirstMerge();
  await world.editTicket(shop.key, { status: 'Done' });
  await world.editTicket(shop.key, { status: 'To Do' });
  expect(statusesOf(await opened(shop))[0]).toBe('missing');
});

test('nothing carries over to a criterion that was edited since', async () => {
  const shop = await afterFirstMerge();
  await world.editTicket(shop.key, { criteria: CRITERIA.with(0, '`Cart.applyCoupon` converts codes to upper case') });
  expect(statusesOf(await opened(shop))[0]).toBe('missing');
});

test('a pull request closed without merging counts for nothing, and leaves the Jira comment', async () => {
  const shop = openShop(world);
  const abandoned = await opened(shop, { files: DELIVERS[1] });
  abandoned.close();
  const second = await opened(shop);
  expect(statusesOf(second)[0]).toBe('missing');
  expect(world.jira.comments(shop.key)[0].text).not.toContain(abandoned.key);
});

test('"Part of" lists what remains, and does not fail for it', async () => {
  const shop = openShop(world);
  const pull = await opened(shop, { title: 'Add coupons', body: `Part of ${shop.key}`, files: DELIVERS[1] });
  expect(statusesOf(pull)).toEqual(['evidenced', 'remains', 'remains', 'manual']);
  pull.comment('/confirm 4', { by: 'maya' });
  await world.settle();
  expect(checkOn(pull).conclusion).toBe('success');
});

test('several tickets each get their table, with numbers that run on', async () => {
  const [shop, other] = [openShop(world), openShop(world, { ticket: { criteria: ['`roundTax` rounds the cents'] } })];
  const pull = await opened(shop, { body: `Also fixes ${other.key}`, files: { ...DELIVERS[1], ...UNRELATED } });
  expect(reportOn(pull).body).toMatch(new RegExp(`2 tickets[^]*\\[${shop.key}\\][^]*\\[${other.key}\\][^]*✅&nbsp;5`));
});

test("after a loss of state, a merged pull request's evidence still carries over", async () => {
  const shop = await afterFirstMerge();
  await world.loseState();
  expect(statusesOf(await opened(shop))).toEqual(['evidenced', 'evidenced', 'evidenced', 'manual']);
});

test('small score moves stay silent until they add up past the threshold', async () => {
  const criteria = [...'ABCDEFGHIJKLMNOPQRSTUVWXY'].map((letter) => `\`exportPlan${letter}\` is added`);
  const shop = openShop(world, { ticket: { criteria } });
  const watched = await opened(shop, { files: UNRELATED });
  const seen = [];
  for (const number of [1, 2]) {
    const other = shop.openPull({ files: DELIVERS[number] });
    other.comment(`/confirm ${number}`, { by: 'maya' });
    await world.settle();
    other.merge();
    await world.settle();
    seen.push([/score \d+/.exec(checkOn(watched).summary)[0], reportOn(watched).edits]);
  }
  expect(seen).toEqual([
    ['score 4', 0],
    ['score 8', 1],
  ]);
});
