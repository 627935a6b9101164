import { CODE, CRITERIA, kiroSpec } from '../support/kiro-spec.js';
import { checkOn, reportOn } from './reading.js';
import { openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

async function enforced(files) {
  const { openPull } = openShop(world, { settings: 'mode: enforce\n', files: kiroSpec(0) });
  const pull = openPull({ title: 'Let members renew', files });
  await world.settle();
  return pull;
}

async function conclusionAfter(pull, step) {
  step();
  await world.settle();
  return checkOn(pull).conclusion;
}

test('a pull request is held to the tasks that it ticks, and needs /accept to weaken its spec', async () => {
  const pull = await enforced({ ...CODE, ...kiroSpec(2) });
  expect(checkOn(pull).conclusion).toBe('failure');
  expect(reportOn(pull).body).toMatch(/`2\.1`.*Ticked, but nothing in the change does it.*1 criterion remains/s);

  expect(await conclusionAfter(pull, () => pull.push(kiroSpec(1)))).toBe('success');

  expect(await conclusionAfter(pull, () => pull.push(kiroSpec(1, CRITERIA.slice(0, 2))))).toBe('action_required');
  expect(checkOn(pull).summary).toContain(`A criterion was removed. It read: ${CRITERIA[2]}`);
  expect(await conclusionAfter(pull, () => pull.comment('/accept', { by: 'maya' }))).toBe('success');
});

test('a pull request that only writes a spec is graded, and holds no merge', async () => {
  const pull = await enforced(kiroSpec(0, [...CRITERIA, 'The kiosk is user-friendly']));
  expect(checkOn(pull)).toMatchObject({ conclusion: 'neutral', title: expect.stringMatching(/^Only specs changed/) });
  expect(checkOn(pull).summary).toContain('user-friendly');
});
