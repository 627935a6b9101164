import { setTimeout as sleep } from 'node:timers/promises';
import { residentMegabytes } from '../../usage.js';
import { openPull, reportOf, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const PULLS = 1000;
const REPOSITORIES = 100;
const FILES = 6;
const SAMPLE_MS = 250;

/** Neighbours in the queue belong to different repositories, so servers are replaced as often as they can be. */
function openPulls(world) {
  const repositories = Array.from({ length: REPOSITORIES }, (_, number) => {
    const modules = newModules((FILES * PULLS) / REPOSITORIES);
    return { modules, repository: world.github.createRepository(`owner-${number}/shop`, { files: filesOf(modules) }) };
  });
  return Array.from({ length: PULLS }, (_, number) => {
    const { modules, repository } = repositories[number % REPOSITORIES];
    return openPull(world, repository, edited(modules.splice(0, FILES)));
  });
}

export function measure() {
  return withService({ config: { github: { write_interval: 0 } } }, async (world) => {
    const changes = openPulls(world);
    for (const { event } of changes) await world.github.deliver(event);
    const peaks = [0, 0, 0, 0];
    while (!(await world.isIdle())) {
      const done = changes.filter(({ pull }) => pull.ourChecks().length > 0).length;
      const quarter = Math.min(3, Math.floor((4 * done) / PULLS));
      peaks[quarter] = Math.max(peaks[quarter], Math.round(await residentMegabytes(world.server.pid)));
      await sleep(SAMPLE_MS);
    }
    for (const { pull } of changes) reportOf(pull);
    return [
      {
        what: `the server and its children over ${PULLS} pull requests in ${REPOSITORIES} repositories`,
        value: `${peaks.join(', ')} MB (peak of each quarter)`,
        target: '≤ 500 MB, and the last ≤ 1.1 × the second',
        met: Math.max(...peaks) <= 500 && peaks[3] <= 1.1 * peaks[1],
      },
    ];
  });
}
