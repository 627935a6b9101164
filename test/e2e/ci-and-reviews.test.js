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

describe('"CI is green"', () => {
  function openWithWorkflows() {
    const { repo, pull, status } = openWith('CI is green');
    const queue = (name, options) => repo.addWorkflowRun(pull.headSha, name, options);
    const finish = (name, conclusion, jobs) => repo.completeWorkflowRun(queue(name), conclusion, jobs);
    return { repo, status, queue, finish };
  }

  test('is not met by a labeler, and waits for a workflow that has no jobs yet', async () => {
    const { repo, status, queue, finish } = openWithWorkflows();
    finish('Labeler', 'success', { triage: 'success' });
    expect(await status()).toBe('manual');
    const ci = queue('CI');
    finish('Lint', 'success', { lint: 'success' });
    expect(await status()).toBe('unchecked');
    repo.addCheckRun(ci.sha, 'build', 'success', { suiteId: ci.suiteId });
    expect(await status()).toBe('unchecked');
    repo.completeWorkflowRun(ci, 'success');
    expect(await status()).toBe('evidenced');
  });

  test('is failed by a job though another workflow has a job of that name, until its own workflow passes', async () => {
    const { status, finish } = openWithWorkflows();
    finish('Backend', 'failure', { test: 'failure' });
    finish('Frontend', 'success', { test: 'success' });
    expect(await status()).toBe('contradicted');
    finish('Backend', 'skipped', { test: 'skipped' });
    expect(await status()).toBe('contradicted');
    finish('Backend', 'success', { test: 'success' });
    expect(await status()).toBe('evidenced');
  });

  test.each([
    ['awaits approval', 'action_required', 'unchecked'],
    ['could not start', 'startup_failure', 'contradicted'],
  ])('is not met while a workflow %s', async (_, conclusion, expected) => {
    const { status, finish } = openWithWorkflows();
    finish('Lint', 'success', { lint: 'success' });
    finish('CI', conclusion);
    expect(await status()).toBe(expected);
  });

  test("is not failed by the Action's own check in a workflow's suite", async () => {
    const { status, finish } = openWithWorkflows();
    finish('CI', 'failure', { test: 'success', 'Acceptance criteria': 'failure' });
    expect(await status()).toBe('evidenced');
  });

  test('waits neither for an app that never runs a check, nor for a workflow that is stuck', async () => {
    const { status, queue, finish } = openWithWorkflows();
    queue('Idle', { app: { id: 7, slug: 'idle' } });
    queue('Stuck', { at: world.github.now(-25 * 3600) });
    finish('CI', 'success', { test: 'success' });
    expect(await status()).toBe('evidenced');
  });

  test('is judged by suites where the app may not read workflow runs', async () => {
    const hidden = world.github.fail({ path: '/actions/runs' }, { status: 403, times: Infinity });
    const { repo, status, queue, finish } = openWithWorkflows();
    finish('Frontend', 'cancelled', { test: 'cancelled' });
    const backend = queue('Backend');
    queue('Stuck', { at: world.github.now(-3600) });
    finish('Frontend', 'success', { test: 'success' });
    expect(await status()).toBe('unchecked');
    repo.completeWorkflowRun(backend, 'failure', { test: 'failure' });
    finish('Docs', 'success', { test: 'success' });
    expect(await status()).toBe('contradicted');
    hidden.clear();
  });
});
