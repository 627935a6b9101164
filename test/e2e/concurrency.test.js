import fc from 'fast-check';
import { until } from '../support/until.js';
import { creates, expectCurrent, statusesFor } from './invariants.js';
import { checkOn, reportOn } from './reading.js';
import { DELIVERS, openShop, UNRELATED } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

let world;
afterEach(() => world.close());

async function onTwoServers() {
  world = await startWorld({ backend: 'redis' });
  return [world.server, await world.serve()].map(({ url }) => `${url}/api/github/webhooks`);
}

test("200 concurrent, repeated and shuffled deliveries on two servers give one comment with the last head's findings", async () => {
  const urls = await onTwoServers();
  const pull = openShop(world).openPull();
  const events = world.github.takeEvents();
  const picks = fc.sample(fc.nat(), { seed: 5, numRuns: 200 });
  const deliveries = [];
  for (const files of [UNRELATED, DELIVERS[2], { 'src/ledger.ts': null }, DELIVERS[3]]) {
    events.push(pull.push(files));
    const pickFrom = (pick, index) => events[index ? pick % events.length : events.length - 1];
    deliveries.push(
      ...picks
        .splice(0, 50)
        .map((pick, index) => world.github.deliver(pickFrom(pick, index), { url: urls[index % 2] })),
    );
    await deliveries.at(-25);
  }
  expect((await Promise.all(deliveries)).map(({ status }) => status)).toEqual(Array(200).fill(200));
  await world.settle();
  expectCurrent(pull, statusesFor([1, 3]));
  expect(creates(world.github, pull)).toHaveLength(1);
});

test('two pull requests of one ticket, at once on two servers, give one Jira comment with both', async () => {
  const urls = await onTwoServers();
  world.jira.latency = 30;
  const { key, openPull } = openShop(world);
  const pulls = [openPull(), openPull({ files: DELIVERS[2] })];
  await Promise.all(world.github.takeEvents().map((event, index) => world.github.deliver(event, { url: urls[index] })));
  await world.settle();
  const [comment, ...others] = world.jira.comments(key);
  expect(others).toEqual([]);
  for (const pull of pulls) expect(comment.text).toContain(pull.key);
  expect(world.jira.writes.filter(({ method }) => method === 'POST')).toHaveLength(1);
});

describe.each(BACKENDS)('on %s', (backend) => {
  test('a result for an outdated head is never published', async () => {
    world = await startWorld({ backend });
    const pull = openShop(world).openPull();
    const outdated = pull.headSha;
    const fetching = world.github.hold({ path: '/git-upload-pack' });
    await world.github.deliverPending();
    await fetching.arrived;
    pull.push(DELIVERS[2]);
    world.github.takeEvents();
    fetching.release();
    await world.settle();
    expectCurrent(pull, statusesFor([1, 2]));
    expect(pull.ourChecks(outdated)).toEqual([]);
    expect(reportOn(pull).edits).toBe(0);
  });

  test('the first event runs at once, and those within the batch window become one run and one update', async () => {
    world = await startWorld({ backend, config: { notifications: { batch_window: 8 } } });
    const pull = openShop(world).openPull();
    const fetching = world.github.hold({ path: '/git-upload-pack' });
    await world.github.deliverPending();
    await fetching.arrived;
    fetching.release();
    await until(() => pull.ourComments.length);
    const events = [DELIVERS[2], UNRELATED, DELIVERS[3]].map((files) => pull.push(files));
    const command = pull.comment('/confirm 4', { by: 'maya' });
    await Promise.all([...events, ...world.github.takeEvents()].map((event) => world.github.deliver(event)));
    await world.settle();
    expectCurrent(pull, statusesFor([1, 2, 3], [4]));
    expect(command.reactions).toHaveLength(1);
    expect(reportOn(pull).edits).toBe(1);
    expect(pull.repository.checkRuns).toHaveLength(2);
  });

  test('work over a rate limit is put off and not dropped, and a reused result costs nothing', async () => {
    world = await startWorld({ backend, config: { rate_limits: { per_ticket: 2, per_user: 1 } } });
    const pull = openShop(world).openPull();
    await world.settle();
    for (let n = 0; n < 3; n++) await world.github.deliver(world.github.deliveries[0].event);
    await world.settle();

    pull.push(DELIVERS[2]);
    await world.github.deliverPending();
    const { wait } = await until(() => world.server.logs().find(({ msg }) => msg === 'job put off'));
    expect(wait).toBeGreaterThan(60);
    expect(checkOn(pull)).toBeUndefined();
    await until(async () => (await world.cli('state', 'stats', '--json')).json.queue.waiting === 1);
  });
});
