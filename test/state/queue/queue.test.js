import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceError } from '../../../src/domain/errors.ts';
import { PutOff } from '../../../src/domain/queue.ts';
import { until } from '../../support/until.js';
import { drained, gate, KINDS, recordRuns, useBackend } from '../backend/fixture.js';

const job = { key: 'pr:acme/shop#1', group: '7' };
const notesOf = (runs) => runs.map(({ notes }) => notes);
const idle = (queue) => until(async () => (await queue.depth()).running === 0);

describe.each(KINDS)('the queue on %s', (kind) => {
  const fixture = useBackend(kind);

  test("runs a key's first job without waiting for the batch window", async () => {
    const { queue } = await fixture.open({ batchWindowSeconds: 3600 });
    const runs = await recordRuns(queue);
    await queue.add(job, { note: { force: true } });
    await drained(queue);
    expect(runs).toMatchObject([{ key: job.key, notes: [{ force: true }], attempt: 1, lastAttempt: false }]);
  });

  test('keeps jobs for a later worker, merged, with their notes in order', async () => {
    const first = await fixture.open();
    const notes = [null, 0, '', false, 'a\0é😀', ...Array.from({ length: 1200 }, (_, n) => n)];
    await Promise.all([first.queue.add(job), ...notes.map((note) => first.queue.add(job, { note }))]);
    expect(await first.queue.depth()).toEqual({ waiting: 1, running: 0, failing: 0 });
    await first.close();
    const { queue } = await fixture.open();
    const runs = await recordRuns(queue);
    await drained(queue);
    expect(notesOf(runs)).toEqual([notes]);
  });

  test('merges events within the batch window into one run at its end', async () => {
    const { queue } = await fixture.open({ batchWindowSeconds: 0.5 });
    const runs = await recordRuns(queue);
    const before = Date.now();
    await queue.add(job);
    await drained(queue);
    await Promise.all([1, 2, 3].map((note) => queue.add(job, { note })));
    await drained(queue);
    expect(notesOf(runs)).toEqual([[], [1, 2, 3]]);
    expect(runs[1].at - before).toBeGreaterThanOrEqual(500);
  });

  test('events during a run give one more run after it, on whichever worker', async () => {
    const { queue } = await fixture.open();
    const hold = gate();
    const first = await recordRuns(queue, () => hold.opened);
    await queue.add(job, { note: 1 });
    await until(() => first.length === 1);
    const second = await recordRuns((await fixture.open()).queue);
    await queue.add(job, { note: 2 });
    await queue.add(job, { note: 3 });
    await sleep(150);
    expect([first.length + second.length, await queue.depth()]).toEqual([1, { waiting: 0, running: 1, failing: 0 }]);
    hold.open();
    await drained(queue);
    expect(notesOf([...first, ...second])).toEqual([[1], [2, 3]]);
  });

  test('a run may queue its own key again', async () => {
    const { queue } = await fixture.open();
    const runs = await recordRuns(queue, (_, count) => count < 3 && queue.add(job));
    await queue.add(job);
    await drained(queue);
    expect(runs.map(({ attempt }) => attempt)).toEqual([1, 1, 1]);
  });

  test('a delayed job waits, unless an event comes first', async () => {
    const { queue } = await fixture.open();
    const runs = await recordRuns(queue);
    const before = Date.now();
    await queue.add(job, { delaySeconds: 0.2 });
    await drained(queue);
    expect(runs[0].at - before).toBeGreaterThanOrEqual(200);
    await queue.add(job, { delaySeconds: 3600, note: 1 });
    await queue.add({ ...job, group: 'moved' }, { note: 2 });
    await drained(queue);
    expect(runs.slice(1)).toMatchObject([{ notes: [1, 2] }]);
  });

  test('backs off exponentially, and goes on after the last attempt until a run succeeds', async () => {
    const { queue } = await fixture.open({ backoffSeconds: 0.15 });
    const runs = await recordRuns(queue, (_, count) => count <= 3 && Promise.reject(new Error('broken')));
    await queue.add(job, { note: 'old' });
    await until(() => runs.length === 4);
    await drained(queue);
    await queue.add(job, { note: 'new' });
    await drained(queue);
    expect(
      runs.map(({ attempt, lastAttempt, exhausted, notes }) => [attempt, lastAttempt, exhausted, ...notes]),
    ).toEqual([
      [1, false, false, 'old'],
      [2, false, false, 'old'],
      [3, true, false, 'old'],
      [4, true, false, 'old'],
      [1, false, false, 'new'],
    ]);
    expect(runs[1].at - runs[0].at).toBeGreaterThanOrEqual(150);
    expect(runs[2].at - runs[1].at).toBeGreaterThanOrEqual(300);
  });

  test('a job past its last attempt counts as failing, until a new event starts it afresh', async () => {
    const { queue } = await fixture.open({ attempts: 1, backoffSeconds: 3600 });
    const runs = await recordRuns(queue, (_, count) => count === 1 && Promise.reject(new Error('broken')));
    await queue.add(job, { note: 1 });
    await until(async () => (await queue.depth()).failing === 1);
    expect(await queue.depth()).toEqual({ waiting: 0, running: 0, failing: 1 });
    await queue.add(job, { note: 2 });
    await drained(queue);
    expect(runs[1]).toMatchObject({ attempt: 1, notes: [1, 2] });
  });

  test.each([
    ['fails', new Error('broken')],
    ['is put off', new PutOff(3600)],
  ])('an event during a run that then %s does not wait for the retry', async (_, error) => {
    const { queue } = await fixture.open({ attempts: 1, backoffSeconds: 3600 });
    const runs = await recordRuns(queue, async (_, count) => {
      if (count > 1) return;
      await queue.add(job, { note: 2 });
      throw error;
    });
    await queue.add(job, { note: 1 });
    await drained(queue);
    expect(notesOf(runs)).toEqual([[1], [1, 2]]);
  });

  test('a delayed follow-up does not postpone an event that came during the run', async () => {
    const { queue } = await fixture.open();
    const runs = await recordRuns(queue, async (_, count) => {
      if (count > 1) return;
      await queue.add(job, { note: 'event' });
      await queue.add(job, { note: 'later', delaySeconds: 3600 });
    });
    await queue.add(job);
    await drained(queue);
    expect(notesOf(runs)).toEqual([[], ['event', 'later']]);
  });

  test.each([
    ['a back-off', new Error('broken')],
    ['being put off', new PutOff(3600)],
  ])('new events cut %s short without using up the attempts', async (_, error) => {
    const { queue } = await fixture.open({ backoffSeconds: 3600, attempts: 2 });
    const runs = await recordRuns(queue, (_, count) => count < 4 && Promise.reject(error));
    for (const note of [1, 2, 3, 4]) {
      await queue.add(job, { note });
      await until(() => runs.length === note);
      await idle(queue);
    }
    expect(runs[3]).toMatchObject({ notes: [1, 2, 3, 4], attempt: 1 });
  });

  test.each(['rate-limited', 'unavailable'])(
    'no event comes before the Retry-After of a %s service',
    async (failure) => {
      const { queue } = await fixture.open();
      const runs = await recordRuns(queue, async (_, count) => {
        if (count > 1) return;
        await queue.add(job, { note: 'during' });
        throw new ServiceError('github', failure, 'slow down', 0.4);
      });
      await queue.add(job);
      await until(() => runs.length > 0);
      await idle(queue);
      await queue.add(job, { note: 'after' });
      await drained(queue);
      expect(runs[1].at - runs[0].at).toBeGreaterThanOrEqual(400);
      expect(notesOf(runs).flat()).toEqual(['during', 'after']);
    },
  );

  test.each([
    ['put off', new PutOff(0.01)],
    ['put off for no number of seconds', new PutOff(Number.NaN)],
    ['rate-limited', new ServiceError('jira', 'rate-limited', 'slow down')],
  ])('work that is %s costs no attempt and is never dropped', async (_, error) => {
    const { queue } = await fixture.open({ attempts: 1 });
    const runs = await recordRuns(queue, (_, count) => count < 4 && Promise.reject(error));
    await queue.add(job, { note: 1 });
    await drained(queue);
    expect(runs).toMatchObject(new Array(4).fill({ attempt: 1, notes: [1] }));
  });

  test("200 waiting jobs of one group do not delay another's", async () => {
    const { queue } = await fixture.open({ concurrency: 1 });
    const addMany = (group, length) =>
      Promise.all(Array.from({ length }, (_, n) => queue.add({ key: `${group}:${n}`, group })));
    await addMany('busy', 200);
    const runs = await recordRuns(queue, (_, count) => count === 5 && addMany('quiet', 3));
    await drained(queue);
    expect(runs).toHaveLength(203);
    expect(runs.findLastIndex(({ key }) => key.startsWith('quiet'))).toBeLessThanOrEqual(10);
  });

  test('runs as many jobs at once as its concurrency, and no more', async () => {
    const { queue } = await fixture.open({ concurrency: 3 });
    const hold = gate();
    const runs = await recordRuns(queue, () => hold.opened);
    await Promise.all([1, 2, 3, 4, 5].map((n) => queue.add({ key: `k${n}`, group: 'g' })));
    await until(() => runs.length >= 3);
    await sleep(150);
    expect(await queue.depth()).toEqual({ waiting: 2, running: 3, failing: 0 });
    hold.open();
    await drained(queue);
  });

  test('a run longer than its lease keeps the key by renewing it', async () => {
    const { queue } = await fixture.open({ leaseSeconds: 1.5 });
    let held;
    const runs = await recordRuns(queue, async (run) => {
      await sleep(2200);
      held = await run.holdsLease();
    });
    await queue.add(job);
    await until(() => runs.length === 1);
    const rival = await recordRuns((await fixture.open({ leaseSeconds: 0.3 })).queue);
    await drained(queue);
    expect([held, rival, await runs[0].holdsLease()]).toEqual([true, [], false]);
  });

  test('closing waits for a running job, which may still queue others, and starts no more', async () => {
    const { queue } = await fixture.open({ shutdownSeconds: 60 });
    const hold = gate();
    const runs = await recordRuns(queue, () => hold.opened.then(() => queue.add({ key: 'next', group: 'g' })));
    await queue.add(job);
    await until(() => runs.length === 1);
    const closed = queue.close();
    hold.open();
    await closed;
    expect([runs.length, await queue.depth()]).toEqual([1, { waiting: 1, running: 0, failing: 0 }]);
  });

  test('closing hands back a job that will not end, with its notes and its attempt', async () => {
    const first = await fixture.open({ batchWindowSeconds: 3600 });
    const stuck = await recordRuns(first.queue, () => gate().opened);
    await first.queue.add(job, { note: 1 });
    await until(() => stuck.length === 1);
    await first.close();
    expect(await stuck[0].holdsLease()).toBe(false);
    const { queue } = await fixture.open();
    const runs = await recordRuns(queue);
    await drained(queue);
    expect(runs).toMatchObject([{ notes: [1], attempt: 1 }]);
  });
});
