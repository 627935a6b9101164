import { setTimeout as sleep } from 'node:timers/promises';
import { proportionalMegabytes, residentMegabytes } from '../../usage.js';
import { openPull, reportOf, withService } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const PULLS = 5000;
const PULLS_A_REPOSITORY = 25;
// As many as the service keeps language servers, so that each wave fills the pool and replaces all of it.
const REPOSITORIES_A_WAVE = 4;
const PULLS_A_WAVE = PULLS_A_REPOSITORY * REPOSITORIES_A_WAVE;
const FILES = 2;
const SAMPLE_MS = 500;

/** Pull requests in new repositories. Neighbours in the queue belong to different ones. */
function openWave(world, wave) {
  const repositories = Array.from({ length: REPOSITORIES_A_WAVE }, (_, number) => {
    const modules = newModules(FILES * PULLS_A_REPOSITORY);
    const name = `owner-${wave}-${number}/shop`;
    return { modules, repository: world.github.createRepository(name, { files: filesOf(modules) }) };
  });
  return Array.from({ length: PULLS_A_WAVE }, (_, number) => {
    const { modules, repository } = repositories[number % REPOSITORIES_A_WAVE];
    return openPull(world, repository, edited(modules.splice(0, FILES)));
  });
}

async function peakOfWave(world, wave) {
  const changes = openWave(world, wave);
  for (const { event } of changes) await world.github.deliver(event);
  const peak = { resident: 0, proportional: 0 };
  do {
    await sleep(SAMPLE_MS);
    peak.resident = Math.max(peak.resident, Math.round(await residentMegabytes(world.server.pid)));
    peak.proportional = Math.max(peak.proportional, Math.round(await proportionalMegabytes(world.server.pid)));
    // On a busy machine the server may close an idle connection just as the probe uses it.
  } while (!(await world.isIdle().catch(() => false)));
  for (const { pull } of changes) reportOf(pull);
  world.clearLogs();
  return peak;
}

export function measure() {
  return withService({ config: { github: { write_interval: 0 } } }, async (world) => {
    const peaks = [0, 0, 0, 0];
    const divided = [0, 0, 0, 0];
    for (let done = 0; done < PULLS; done += PULLS_A_WAVE) {
      const { resident, proportional } = await peakOfWave(world, done / PULLS_A_WAVE);
      const quarter = Math.floor((4 * done) / PULLS);
      peaks[quarter] = Math.max(peaks[quarter], resident);
      divided[quarter] = Math.max(divided[quarter], proportional);
      console.error(`     memory: ${resident} MB up to pull request ${done + PULLS_A_WAVE}`);
    }
    return [
      {
        what: `the server and its children over ${PULLS} pull requests in ${PULLS / PULLS_A_REPOSITORY} repositories`,
        value: `${peaks.join(', ')} MB (peak of each quarter)`,
        target: '≤ 500 MB, and the last ≤ 1.1 × the second',
        met: Math.max(...peaks) <= 500 && peaks[3] <= 1.1 * peaks[1],
      },
      { what: 'the same, with shared pages divided among the processes', value: `${divided.join(', ')} MB` },
    ];
  });
}
