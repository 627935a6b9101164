import fc from 'fast-check';
import { creates, expectCurrent, statusesFor } from './invariants.js';
import { delivering, openShop } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

const SEED = Number(process.env.SEED ?? 20_261_225);
const RUNS = Number(process.env.RUNS ?? 3);

const REQUESTS = [
  { method: 'GET', path: '/pulls/' },
  { method: 'GET', path: '/comments' },
  { method: 'POST', path: '/comments' },
  { method: 'PATCH', path: '/comments' },
  { method: 'POST', path: '/check-runs' },
  { path: '/git-upload-pack' },
];

/** Each step acts on the real world, and on the model: what the head delivers, and what was overridden. */
const STEPS = {
  push({ pull, model }, n) {
    model.delivered = [[1], [2], [1, 2], [1, 3], [2, 3], [1, 2, 3]][n % 6];
    pull.forcePush(delivering(...model.delivered));
  },
  rebase: ({ pull }) => pull.rebase(),
  confirm({ pull, model }, n) {
    model.overridden.add(3 + (n % 2));
    pull.comment(n % 2 ? '/confirm 4' : '/waive 3 later', { by: 'maya' });
  },
  reset({ pull, model }, n) {
    model.overridden.delete(3 + (n % 2));
    pull.comment(`/reset ${3 + (n % 2)}`, { by: 'maya' });
  },
  deleteReport({ pull, model }) {
    if (!pull.ourComments[0]) return;
    model.deleted++;
    pull.deleteComment(pull.ourComments[0], { by: 'maya' });
  },
  redeliver({ world, model }, n) {
    const { deliveries } = world.github;
    return (
      deliveries.length > model.start &&
      world.github.deliver(deliveries[model.start + (n % (deliveries.length - model.start))].event)
    );
  },
  fail: ({ world }, n) => world.github.fail(REQUESTS[n % REQUESTS.length], { status: 502, after: n % 5 < 3 }),
  failJira: ({ world }, n) => world.jira.fail(n % 2 ? 'POST' : 'GET', { status: 502, after: true }),
  deliverBackwards: ({ world }) =>
    Promise.all(
      world.github
        .takeEvents()
        .reverse()
        .map((event) => world.github.deliver(event)),
    ),
  settle: ({ world }) => world.settle(),
  clear: ({ world }) => world.cli('state', 'clear', '--all'),
  async kill({ world }) {
    await world.github.deliverPending();
    await world.server.stop('SIGKILL');
    await world.serve();
  },
};

const scripts = fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS), 'push', 'deliverBackwards'), fc.nat(999)), {
  minLength: 20,
  maxLength: 30,
});

describe.each(BACKENDS)('on %s', (backend) => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ backend, config: { queue: { lease: 1.5, attempts: 40, backoff: 0.01 } } });
  });
  afterAll(() => world.close());

  const drawn = fc.sample(scripts, { seed: SEED + BACKENDS.indexOf(backend), numRuns: RUNS });
  test.each(drawn.map((script, index) => [index + 1, script]))(
    `random events and faults end with one current comment on each side (seed ${SEED}, run %i)`,
    async (_, script) => {
      const { key, openPull } = openShop(world);
      const pull = openPull();
      const model = { delivered: [1], overridden: new Set(), deleted: 0, start: world.github.deliveries.length };
      for (const [name, n] of script) await STEPS[name]({ world, pull, model }, n);
      await world.settle();
      const statuses = statusesFor(model.delivered, [...model.overridden]);
      expectCurrent(pull, model.overridden.has(3) ? statuses.with(2, 'waived') : statuses);
      expect(creates(world.github, pull).length).toBeLessThanOrEqual(1 + model.deleted);
      expect(world.jira.comments(key)).toHaveLength(1);
    },
  );
});
