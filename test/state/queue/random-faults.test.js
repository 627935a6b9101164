import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { ServiceError } from '../../../src/domain/errors.ts';
import { PutOff } from '../../../src/domain/queue.ts';
import { drained, KINDS, useBackend } from '../backend/fixture.js';

const FAULTS = {
  none: null,
  broken: new Error('broken'),
  putOff: new PutOff(0.005),
  limited: new ServiceError('github', 'rate-limited', 'slow down', 0.005),
};

const events = fc.array(
  fc.record({
    key: fc.constantFrom('a', 'b', 'c'),
    group: fc.constantFrom('1', '2'),
    delaySeconds: fc.constantFrom(0, 0, 0.01),
    pauseMs: fc.nat(8),
  }),
  { minLength: 20, maxLength: 40 },
);
const faults = fc.array(fc.constantFrom('none', ...Object.keys(FAULTS)), { minLength: 10, maxLength: 20 });

describe.each(KINDS)('random events and faults on %s', (kind) => {
  const fixture = useBackend(kind);

  test('two workers never share a key, and each note ends in exactly one successful run, in order', async () => {
    const property = fc.asyncProperty(events, faults, async (events, faults) => {
      const settings = { batchWindowSeconds: 0.005, backoffSeconds: 0.005, attempts: 2 };
      const backends = [await fixture.open(settings), await fixture.open(settings)];
      const script = [...faults];
      const [sent, consumed] = [0, 1].map(() => ({ a: [], b: [], c: [] }));
      const running = new Set();
      const overlaps = [];
      async function handle({ key, notes }) {
        if (running.has(key)) overlaps.push(key);
        running.add(key);
        await sleep(3);
        running.delete(key);
        const fault = script.shift() ?? 'none';
        if (fault === 'none') consumed[key].push(...notes);
        if (FAULTS[fault]) throw FAULTS[fault];
      }
      for (const { queue } of backends) await queue.work(handle);
      for (const [note, { key, group, delaySeconds, pauseMs }] of events.entries()) {
        await backends[note % 2].queue.add({ key, group }, { note, delaySeconds });
        sent[key].push(note);
        await sleep(pauseMs);
      }
      await drained(backends[0].queue);
      for (const backend of backends) await backend.close();
      expect({ consumed, overlaps }).toEqual({ consumed: sent, overlaps: [] });
    });
    await fc.assert(property, { seed: 1, numRuns: 5, endOnFailure: true });
  });
});
