import { readdirSync } from 'node:fs';
import { residentMegabytes } from '../usage.js';
import { EXTENSIONS, sample } from './samples.js';

const BATCH = 50;

/** Every text is new, so each request reaches a server and is written to the cache. */
export async function measureEndurance(createService, dataDir, { requests, repositories }) {
  const service = createService({ dataDir });
  const readings = [];
  for (let done = 0; done < requests; done += BATCH) {
    const repository = `repository-${(done / BATCH) % repositories}`;
    const outline = (_, index) =>
      service.outline({ repository, ...sample(EXTENSIONS[index % EXTENSIONS.length], done + index) });
    await Promise.all(Array.from({ length: BATCH }, outline));
    readings.push({ megabytes: await residentMegabytes(process.pid), files: readdirSync('/dev/fd').length });
  }
  await service.close();
  const quarter = readings.length / 4;
  const peak = (key, from) =>
    Math.round(Math.max(...readings.slice(from * quarter, (from + 1) * quarter).map((reading) => reading[key])));
  return [
    ['megabytes', 'memory with servers, MB'],
    ['files', 'open files'],
  ].map(([key, label]) => ({
    what: `${label}: ${requests} requests, ${repositories === 1 ? 'one repository' : `${repositories} repositories`}`,
    value: `${[0, 1, 2, 3].map((from) => peak(key, from)).join(', ')} (peak of each quarter)`,
    target: 'last ≤ 1.1 × second',
    met: peak(key, 3) <= 1.1 * peak(key, 1),
  }));
}
