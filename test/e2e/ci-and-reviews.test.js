import { checkOn, statusesIn } from './reading.js';
import { CRITERIA, openShop, UNRELATED } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

/** A pull request whose second criterion is the given one, and a way to ask for that criterion's status. */
function openWith(criterion) {
  const { repo, openPull } = openShop(world, { ticket: { criteria: [CRITERIA[0], criterion] } });
  const pull = openPull();
  const status = async () => {
    await world.settle();
    return statusesIn(checkOn(pull).summary)[1];
  };
  return { repo, pull, status };
}

test('only a maintainer other than the author can approve, and only for the head commit', async () => {
  const { pull, status } = openWith('The pull request is approved by a reviewer');
  for (const login of ['dana', 'rita', 'stranger']) pull.review(login);
  expect(await status()).toBe('unchecked');
  pull.review('maya');
  expect(await status()).toBe('evidenced');
  pull.push(UNRELATED);
  expect(await status()).toBe('unchecked');
});
