import { inTurns, ratio, timed } from '../figures.js';
import { idle, openPull, reportOf, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const CONCURRENCY = 2;
const PULLS = 24;
const FILES = 4;
const LATENCY_MS = 100;

let owners = 0;

/** Each pull request is the first of a new installation. The time ends with the last job, the tickets' included. */
async function pullsPerMinute(world, count) {
  const changes = Array.from({ length: count }, () => {
    const modules = newModules(FILES);
    const repository = world.github.createRepository(`owner-${++owners}/shop`, { files: filesOf(modules) });
    return openPull(world, repository, edited(modules));
  });
  const time = await timed(async () => {
    await Promise.all(changes.map(({ event }) => world.github.deliver(event)));
    await idle(world);
  });
  for (const { pull } of changes) reportOf(pull);
  return (count * 60_000) / time;
}

function withWorkers(count, use) {
  return withService({ backend: 'redis', config: { queue: { concurrency: CONCURRENCY } } }, async (world) => {
    for (let started = 1; started < count; started++) await world.worker();
    await pullsPerMinute(world, 2 * count * CONCURRENCY);
    world.github.latency = LATENCY_MS;
    world.jira.latency = LATENCY_MS;
    return use(() => pullsPerMinute(world, PULLS));
  });
}

export async function measure({ rounds = 3 }) {
  const rates = await withWorkers(2, (two) => withWorkers(1, (one) => inTurns([two, one], { rounds, warmUps: 0 })));
  return [ratio(`two against one, ${CONCURRENCY} jobs each`, rates, 'pull requests a minute', { atLeast: 1.7 })];
}
