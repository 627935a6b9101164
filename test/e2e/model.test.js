import { startFakeModel } from '../fakes/model/index.js';
import { until } from '../support/until.js';
import { checkOn, commentWrites, reportOn, statusesIn } from './reading.js';
import { BASE, CRITERIA, openShop, UNRELATED } from './shop.js';
import { startWorld } from './world.js';

let world;
let model;
beforeAll(async () => {
  model = await startFakeModel();
  world = await startWorld({
    env: model.env,
    config: { model: model.settings('anthropic'), queue: { concurrency: 1 } },
  });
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

describe('a slow model', () => {
  /** Holds every answer back until the returned function is called. */
  function holdAnswers(answer) {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    model.answer = () => released.then(() => answer);
    return release;
  }

  async function firstCheck(pull) {
    await world.github.deliverPending();
    return until(() => checkOn(pull));
  }

  test('holds up no check, keeps the gate shut, and its answer is one edit and one comment', async () => {
    const release = holdAnswers({
      status: 'evidenced',
      reason: 'It lowers the case.',
      quotes: ['code.trim().toLowerCase()'],
    });
    const gated = openShop(world, { ticket, settings: 'mode: enforce' }).openPull();
    const waiting = { conclusion: 'action_required', title: expect.stringContaining('Waiting for the model judge') };
    expect(await firstCheck(gated)).toMatchObject(waiting);
    expect(statusesIn(checkOn(gated).summary)).toEqual(['evidenced']);
    // There is one worker, and the model has still not answered.
    const advised = openShop(world, { ticket }).openPull();
    expect(await firstCheck(advised)).toMatchObject({ ...waiting, conclusion: 'neutral' });

    world.clearLogs();
    const { calls } = model;
    release();
    await world.settle();
    expect(gated.ourChecks()).toMatchObject([{ conclusion: 'success' }]);
    expect(world.github.writes.filter(({ path }) => path.includes('/check-runs'))).toMatchObject([
      { method: 'PATCH' },
      { method: 'PATCH' },
    ]);
    expect(commentWrites(world.github)).toMatchObject([{ method: 'POST' }, { method: 'POST' }]);
    expect(model.calls).toBe(calls);
  });

  test("that fails in the end is asked no more, and the engine's verdict decides, also for a later push", async () => {
    const release = holdAnswers('I have no idea.');
    const pull = openShop(world, { ticket, settings: 'mode: enforce' }).openPull();
    await firstCheck(pull);
    pull.push(UNRELATED);
    await world.github.deliverPending();
    await until(() => checkOn(pull));
    const { calls } = model;
    release();
    await world.settle();
    expect(checkOn(pull)).toMatchObject({
      conclusion: 'success',
      summary: expect.stringContaining('did not fit the schema'),
    });
    expect(model.calls).toBe(calls);
  });
});
