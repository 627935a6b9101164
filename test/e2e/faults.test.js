import { until } from '../support/until.js';
import { creates, expectCurrent, statusesFor } from './invariants.js';
import { checkOn, reportOn } from './reading.js';
import { DELIVERS, openShop } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

const COMMENTS = /issues\/\d+\/comments$/;

describe.each(BACKENDS)('on %s', (backend) => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ backend });
  });
  afterAll(() => world.close());

  async function reported(prepare = () => {}) {
    const shop = openShop(world);
    const pull = shop.openPull();
    prepare(pull);
    await world.settle();
    return { ...shop, pull };
  }

  async function expectNextPushCurrent(pull) {
    pull.push(DELIVERS[2]);
    await world.settle();
    expectCurrent(pull, statusesFor([1, 2]));
  }

  test('a create that succeeds but answers 502 is not repeated, on GitHub or in Jira', async () => {
    world.github.fail({ method: 'POST', path: COMMENTS }, { status: 502, after: true });
    world.jira.fail(/POST .*\/comment$/, { status: 502, after: true });
    const { key, pull } = await reported();
    expectCurrent(pull, statusesFor([1]));
    expect(creates(world.github, pull)).toHaveLength(1);
    expect(world.jira.comments(key)).toHaveLength(1);
  });

  test('a failed listing creates no comment', async () => {
    const { key, pull } = await reported();
    world.github.fail({ method: 'GET', path: COMMENTS }, { times: 2 });
    world.jira.fail(/GET .*\/comment$/, { status: 500, times: 2 });
    await expectNextPushCurrent(pull);
    expect(creates(world.github, pull)).toHaveLength(1);
    expect(world.jira.comments(key)).toMatchObject([{ edits: 1 }]);
  });

  test('our comment comes back once if it is deleted', async () => {
    const { pull } = await reported();
    pull.deleteComment(reportOn(pull), { by: 'maya' });
    await world.settle();
    expectCurrent(pull, statusesFor([1]));
  });

  test('our comment is found on page 3, with the state lost', async () => {
    const { pull } = await reported((opened) => {
      for (let n = 0; n < 230; n++) opened.comment(`Remark ${n}`);
      world.github.takeEvents();
      opened.emit('opened');
    });
    await world.loseState();
    await expectNextPushCurrent(pull);
    expect(creates(world.github, pull)).toHaveLength(1);
  });

  test('of two comments of ours, the oldest stays', async () => {
    const { pull } = await reported();
    const { id, body } = reportOn(pull);
    pull.comment(body, { by: world.github.app.login });
    await expectNextPushCurrent(pull);
    expect(reportOn(pull).id).toBe(id);
  });

  test("a person's comment with our marker is left alone", async () => {
    const { body } = reportOn((await reported()).pull);
    const { pull } = await reported((opened) => opened.comment(body, { by: 'maya' }));
    await expectNextPushCurrent(pull);
    expect(pull.comments[0]).toMatchObject({ author: 'maya', body, edits: 0 });
  });

  test('a command sent while the job backs off is carried out', async () => {
    const { pull } = await reported();
    const outage = world.github.fail({ path: '/pulls/' }, { status: 429, headers: { 'retry-after': '1' } });
    pull.push(DELIVERS[2]);
    await world.github.deliverPending();
    await until(() => outage.hits);
    pull.comment('/confirm 4', { by: 'maya' });
    await world.settle();
    expectCurrent(pull, statusesFor([1, 2], [4]));
  });

  test('a job that finally fails concludes its check with the cause and how to retry', async () => {
    const outage = world.github.fail({ path: '.git/' }, { status: 503, times: Number.POSITIVE_INFINITY });
    const { pull } = await reported();
    outage.clear();
    expect(checkOn(pull)).toMatchObject({ conclusion: 'neutral', title: 'Could not check' });
    expect(checkOn(pull).summary).toMatch(/fetch.*`\/reverify`/is);
    expect(pull.ourComments).toEqual([]);
    pull.comment('/reverify');
    await world.settle();
    expectCurrent(pull, statusesFor([1]));
  });
});

describe('when Redis', () => {
  let world;
  beforeEach(async () => {
    world = await startWorld({
      backend: 'redis',
      config: { queue: { lease: 2 }, github: { redeliver_interval: 1, sweep_interval: 1 } },
    });
  });
  afterEach(() => world.close());

  const becomesCurrent = async (pull, statuses) => {
    await until(() => checkOn(pull) && pull.ourComments[0]?.body.includes(pull.headSha.slice(0, 7)));
    await world.settle();
    expectCurrent(pull, statuses);
    expect(creates(world.github, pull)).toHaveLength(1);
  };

  test.each(['flush', 'restart'])(
    'has a %s in the middle of a job, the comment stays one and becomes current',
    async (fault) => {
      const pull = openShop(world).openPull();
      pull.comment('/confirm 4', { by: 'maya' });
      await world.settle();
      const step = world.github.hold({ path: '/git-upload-pack' });
      pull.push(DELIVERS[2]);
      await world.github.deliverPending();
      await step.arrived;
      await world.redis[fault]();
      step.drop();
      await becomesCurrent(pull, statusesFor([1, 2], [4]));
    },
  );

  test('does not answer, a delivery gets 503 and is asked for again', async () => {
    const pull = openShop(world).openPull();
    await world.redis.down();
    expect((await fetch(`${world.server.url}/healthz`)).status).toBe(200);
    const [[delivery], ready] = await Promise.all([world.github.deliverPending(), fetch(`${world.server.url}/readyz`)]);
    expect([delivery.status, ready.status]).toEqual([503, 503]);
    await world.redis.up();
    await becomesCurrent(pull, statusesFor([1]));
    await until(() => world.github.deliveries.some(({ redelivery, status }) => redelivery && status === 200));
  });
});
