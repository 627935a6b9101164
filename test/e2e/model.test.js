import { startFakeModel } from '../fakes/model/index.js';
import { checkOn, reportOn, statusesIn } from './reading.js';
import { BASE, CRITERIA, openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
let model;
beforeAll(async () => {
  model = await startFakeModel();
  world = await startWorld({ env: model.env, config: { model: model.settings('anthropic') } });
});
afterAll(() => Promise.all([world.close(), model.close()]));

const ticket = { criteria: CRITERIA.slice(0, 1) };

test('a contradiction fails the gate with an annotation, and a rebase makes no model call', async () => {
  model.answer = ({ added }) => ({
    status: 'contradicted',
    reason: 'It trims, @acme/team.',
    quotes: added.filter((line) => line.includes('trim')),
  });
  const { repo, openPull } = openShop(world, { ticket, settings: 'mode: enforce\nmin_score: 0' });
  const pull = openPull();
  await world.settle();
  expect(checkOn(pull)).toMatchObject({ conclusion: 'failure', annotations: [{ path: 'src/cart.ts' }] });
  expect(reportOn(pull).body).not.toContain('@acme');

  const { calls } = model;
  repo.commit({ 'src/cart.ts': `export const CURRENCY = 'EUR';\n\n${BASE['src/cart.ts']}` });
  pull.rebase();
  await world.settle();
  expect(statusesIn(checkOn(pull).summary)).toEqual(['contradicted']);
  expect(model.calls).toBe(calls);
});

test("when the model fails, the default engine's verdict stands, says so, and is not reused", async () => {
  model.next({ status: 401 });
  const pull = openShop(world, { ticket }).openPull();
  await world.settle();
  expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced']);
  expect(reportOn(pull).body).toMatch(/model/i);
  expect((await world.cli('verify', '--pr', pull.key, '--json')).json.cached).toBe(false);
});
