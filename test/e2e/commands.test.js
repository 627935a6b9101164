import { setTimeout } from 'node:timers/promises';
import { checkOn, repliesOn, reportOn, statusesIn } from './reading.js';
import { BASE, CRITERIA, DELIVERS, openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld({ backend: 'redis' });
});
afterAll(() => world.close());

async function reported() {
  const shop = openShop(world);
  const pull = shop.openPull();
  await world.settle();
  world.clearLogs();
  return { ...shop, pull };
}

async function say(pull, body, by = 'maya') {
  const comment = pull.comment(body, { by });
  await world.settle();
  return comment;
}

const statusesOf = (pull) => statusesIn(reportOn(pull).body);

test('/confirm and /waive show who said so, count as overrulings, and /reset undoes one', async () => {
  const { pull } = await reported();
  await say(pull, '/confirm 4 seen on staging\n/waive 3 the guide has moved');
  expect(statusesOf(pull)).toEqual(['evidenced', 'missing', 'waived', 'confirmed']);
  expect(reportOn(pull).body).toContain('Confirmed by maya: seen on staging');
  expect(reportOn(pull).body).toContain('Waived by maya: the guide has moved');
  const { json } = await world.cli('state', 'stats', '--json');
  expect(json.verdicts).toMatchObject({ missing: { given: 2, overruled: 1 }, manual: { given: 1, overruled: 1 } });
  await say(pull, '/reset 3');
  expect(statusesOf(pull)).toEqual(['evidenced', 'missing', 'missing', 'confirmed']);
});

test('a confirmation survives a push, `state clear`, and the loss of both the state and our comment', async () => {
  const { pull } = await reported();
  await say(pull, '/confirm 4');
  pull.push(DELIVERS[2]);
  await world.settle();
  expect(statusesOf(pull)).toEqual(['evidenced', 'evidenced', 'missing', 'confirmed']);

  await world.cli('state', 'clear', '--all');
  await world.loseState();
  pull.push(DELIVERS[3]);
  await world.settle();
  expect(statusesOf(pull)).toEqual(['evidenced', 'evidenced', 'evidenced', 'confirmed']);

  await world.loseState();
  pull.deleteComment(reportOn(pull), { by: 'dana' });
  await world.settle();
  expect(statusesOf(pull)).toEqual(['evidenced', 'evidenced', 'evidenced', 'confirmed']);
});

describe('a confirmation of cited code', () => {
  const cart = DELIVERS[1]['src/cart.ts'];

  test.each([
    ['holds when the lines only move', `export const CURRENCY = 'EUR';\n\n${cart}`, 'confirmed'],
    ['lapses when they change', cart.replace('toLowerCase()', 'toLowerCase().slice(1)'), 'evidenced'],
    ['lapses when they are reverted', BASE['src/cart.ts'], 'missing'],
  ])('%s', async (_, text, status) => {
    const { pull } = await reported();
    await say(pull, '/confirm 1');
    pull.push({ 'src/cart.ts': text, ...DELIVERS[2] });
    await world.settle();
    expect(statusesOf(pull)[0]).toBe(status);
  });

  test('lapses even if the revert is pushed before the command is read', async () => {
    const { pull } = await reported();
    pull.comment('/confirm 1', { by: 'maya' });
    world.github.takeEvents();
    // GitHub tells a comment's time in whole seconds.
    await setTimeout(1100);
    pull.push({ ...BASE, ...DELIVERS[2] });
    await world.settle();
    expect(reportOn(pull).body).toContain('The confirmation by maya has lapsed');
  });
});

test('a confirmation follows its criterion to another number, and lapses when its text changes', async () => {
  const { key, pull } = await reported();
  await say(pull, '/confirm 4');
  await world.editTicket(key, { criteria: CRITERIA.toReversed() });
  expect(statusesOf(pull)).toEqual(['confirmed', 'missing', 'missing', 'evidenced']);
  await world.editTicket(key, { criteria: CRITERIA.with(3, 'QA signs off on production') });
  expect(statusesOf(pull)[3]).toBe('manual');
});

test('a bad number gets one short reply, even when delivered again after a loss of state', async () => {
  const { pull } = await reported();
  const command = await say(pull, '/confirm 9');
  const { event } = world.github.deliveries.find(({ event }) => event.payload.comment?.id === command.id);
  await world.loseState();
  await world.github.deliver(event);
  await world.settle();
  expect(repliesOn(pull)).toMatchObject([{ body: expect.stringContaining('from 1 to 4') }]);
  expect(reportOn(pull).edits).toBe(0);
});

test.each([
  ['from a reader', '/confirm 4', 'rita'],
  ['from a stranger', '/reverify', 'nobody'],
  ['from a bot', '/confirm 4', 'helper[bot]'],
  ['in a quote', '> /confirm 4', 'maya'],
  ['in code', '```\n/confirm 4\n```', 'maya'],
])('a command %s does nothing', async (_, body, by) => {
  const { pull } = await reported();
  await say(pull, body, by);
  expect(world.github.writes).toEqual([]);
});

test('the re-run button gives a fresh check, on a fork too', async () => {
  const { repo, openPull } = openShop(world);
  const pull = openPull({ fork: true, author: 'rita' });
  await world.settle();
  repo.emitCheckRun('rerequested', checkOn(pull), 'maya');
  await world.settle();
  await world.loseState();
  repo.emitCheckSuite('rerequested', pull.headSha, { by: 'maya' });
  await world.settle();
  expect(pull.ourChecks().map(({ status }) => status)).toEqual(['completed', 'completed', 'completed']);
  expect(checkOn(pull).summary).not.toContain('reused');
});

test('/reject turns a tick into a gap, which an edit of the cited lines does not lift', async () => {
  const { pull } = await reported();
  await say(pull, '/reject 1 it ignores Turkish dotted letters');
  expect(reportOn(pull).body).toContain('Rejected by maya: it ignores Turkish dotted letters');
  pull.push({ 'src/cart.ts': DELIVERS[1]['src/cart.ts'].replace('code.trim()', 'code.trimEnd()') });
  await world.settle();
  expect(statusesOf(pull)[0]).toBe('contradicted');
  expect(checkOn(pull).summary).toContain('`/reset 1` checks it afresh');
});

test('a command takes a list of criteria, or all of them', async () => {
  const { pull } = await reported();
  await say(pull, '/waive 2, 3 they are for the next release');
  expect(statusesOf(pull)).toEqual(['evidenced', 'waived', 'waived', 'manual']);
  await say(pull, '/reset all');
  expect(statusesOf(pull)).toEqual(['evidenced', 'missing', 'missing', 'manual']);
});

test("/explain and /help each get one reply, for a fork's author too, and leave the report alone", async () => {
  const pull = openShop(world).openPull({ fork: true, author: 'rita' });
  await world.settle();
  await say(pull, '/explain 1,3', 'rita');
  await say(pull, '/help', 'rita');
  await world.loseState();
  pull.rebase();
  await world.settle();
  const [report, explanation, help, ...more] = pull.ourComments;
  expect([report.edits, more]).toEqual([0, []]);
  expect(explanation.body).toMatch(/1: Evidence found.*Code: `Cart.applyCoupon`.*toLowerCase.*3: Not in this PR/s);
  expect(help.body).toContain('`/reject N why`');
});
