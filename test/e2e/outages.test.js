import { until } from '../support/until.js';
import { creates, expectCurrent, statusesFor } from './invariants.js';
import { checkOn, reportOn, statusesIn } from './reading.js';
import { CRITERIA, openShop } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

const FOR_GOOD = { status: 503, times: Number.POSITIVE_INFINITY };

describe.each(BACKENDS)('on %s, after an outage that outlasts every attempt', (backend) => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ backend });
  });
  afterAll(() => world.close());

  async function reported() {
    const shop = openShop(world);
    const pull = shop.openPull();
    await world.settle();
    return { ...shop, pull };
  }

  /** Waits for a failure beyond the three attempts that the world allows. */
  const outlasted = (key) => until(() => world.server.logs().some(({ job, attempt }) => job === key && attempt > 3));

  test('a criterion that was added while Jira was down reaches the pull request', async () => {
    const { key, pull } = await reported();
    const outage = world.jira.fail('GET', FOR_GOOD);
    await world.editTicket(key, { criteria: [...CRITERIA, '`Invoice.render` prints the tax number'] });
    await outlasted(`ticket:${key}`);
    await until(async () => (await world.metrics()).includes('pr_agent_failing_jobs 1'));
    outage.stop();
    await until(() => statusesIn(reportOn(pull).body).length === 5);
    await world.settle();
    expectCurrent(pull, [...statusesFor([1]), 'missing']);
  });

  test('ticket text leaves a repository that turned public while GitHub was down', async () => {
    const { repo, pull } = await reported();
    const quotes = () => JSON.stringify([pull.ourComments, repo.checkRuns]).includes('signs off on staging');
    expect(quotes()).toBe(true);
    const outage = world.github.fail({}, FOR_GOOD);
    repo.setPrivate(false);
    await world.github.deliverPending();
    await outlasted(`visibility:${repo.name}`);
    outage.clear();
    await until(() => !quotes());
    await world.settle();
  });

  test('a check that said "Could not check" gets its report unasked', async () => {
    const outage = world.github.fail({ path: '.git/' }, FOR_GOOD);
    const { pull } = await reported();
    await outlasted(`pull:${pull.key}`);
    expect(pull.ourChecks()).toMatchObject([{ title: 'Could not check' }]);
    outage.clear();
    await until(() => pull.ourComments.length);
    await world.settle();
    expectCurrent(pull, statusesFor([1]));
    expect(creates(world.github, pull)).toHaveLength(1);
  });

  test('a re-run that keeps failing does not add a check run at each retry', async () => {
    const { repo, pull } = await reported();
    const outage = world.jira.fail('GET', FOR_GOOD);
    repo.emitCheckRun('rerequested', checkOn(pull), 'maya');
    await world.github.deliverPending();
    await until(() => world.server.logs().some(({ job, attempt }) => job === `pull:${pull.key}` && attempt > 4));
    const titles = pull.ourChecks().map(({ title }) => title);
    outage.stop();
    expect(titles.at(-1)).toBe('Could not check');
    expect(titles.length).toBeLessThanOrEqual(2);
  });
});
