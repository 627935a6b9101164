import { until } from '../support/until.js';
import { creates, expectCurrent, statusesFor } from './invariants.js';
import { checkOn } from './reading.js';
import { DELIVERS, openShop } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

const config = { queue: { lease: 1.5, attempts: 10 } };

const github =
  (method, path, after = false) =>
  (world) =>
    world.github.hold({ method, path }, { after });
const jira =
  (match, after = false) =>
  (world) =>
    world.jira.hold(match, { after });

const STEPS = [
  ['reading the pull request', github('GET', '/pulls/')],
  ['reading the ticket', jira(/GET .*\/issue\/SHOP/)],
  ['reacting to a command', github('POST', '/reactions', true)],
  ['fetching', github('POST', '/git-upload-pack', true)],
  ['creating the check', github('POST', '/check-runs')],
  ['recording the check', github('POST', '/check-runs', true)],
  ['creating the comment', github('POST', /issues\/\d+\/comments$/)],
  ['recording the comment', github('POST', /issues\/\d+\/comments$/, true)],
  ['creating the Jira comment', jira(/POST .*\/comment$/)],
  ['recording the Jira comment', jira(/POST .*\/comment$/, true)],
];

describe.each(BACKENDS)('on %s', (backend) => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ backend, config });
  });
  afterAll(() => world.close());

  test.each(STEPS)('a server killed while %s leaves one right comment and no hanging check', async (_, hold) => {
    const { key, openPull } = openShop(world);
    const pull = openPull();
    pull.comment('/confirm 4', { by: 'maya' });
    const step = hold(world);
    await world.github.deliverPending();
    await step.arrived;
    await world.server.stop('SIGKILL');
    step.release();
    await world.serve();
    await world.settle();
    expectCurrent(pull, statusesFor([1], [4]));
    expect(creates(world.github, pull)).toHaveLength(1);
    expect(world.jira.comments(key)).toMatchObject([{ text: expect.stringContaining(pull.key) }]);
  });

  test('a server killed while editing the comment leaves it current', async () => {
    const pull = openShop(world).openPull();
    await world.settle();
    pull.push(DELIVERS[2]);
    const step = world.github.hold({ method: 'PATCH', path: '/comments/' });
    await world.github.deliverPending();
    await step.arrived;
    await world.server.stop('SIGKILL');
    step.drop();
    await world.serve();
    await world.settle();
    expectCurrent(pull, statusesFor([1, 2]));
  });

  test('a worker paused past its lease, with an old report half sent, spoils nothing', async () => {
    const pull = openShop(world).openPull();
    const step = world.github.hold({ method: 'POST', path: /issues\/\d+\/comments$/ });
    await world.github.deliverPending();
    await step.arrived;
    const paused = world.server;
    paused.signal('SIGSTOP');
    await world.serve();
    pull.push(DELIVERS[2]);
    await world.settle();

    const done = () => paused.logs().filter(({ job, seconds }) => job === `pull:${pull.key}` && seconds).length;
    step.release();
    await until(() => pull.ourComments.length === 2);
    paused.signal('SIGCONT');
    await until(done);
    await world.settle();
    await paused.stop();
    expectCurrent(pull, statusesFor([1, 2]));
  });

  test('SIGTERM finishes a running job, and exits with 0', async () => {
    const pull = openShop(world).openPull();
    const step = world.github.hold({ path: '/git-upload-pack' });
    await world.github.deliverPending();
    await step.arrived;
    const { server } = world;
    const stopped = server.stop();
    await until(() => server.stderr.includes('Stopping'));
    step.release();
    expect(await stopped).toBe(0);
    expectCurrent(pull, statusesFor([1]));
    await world.serve();
    await world.settle();
  });

  test('SIGTERM hands back a job that does not finish in time', async () => {
    await world.server.stop();
    world.configure({ queue: { lease: 600, shutdown: 0.1 } });
    await world.serve();
    const pull = openShop(world).openPull();
    const step = world.github.hold({ path: '/pulls/' });
    await world.github.deliverPending();
    await step.arrived;
    expect(await world.server.stop()).toBe(0);
    step.drop();
    expect(checkOn(pull)).toBeUndefined();
    await world.serve();
    await world.settle();
    expectCurrent(pull, statusesFor([1]));
  });
});
