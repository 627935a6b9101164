import { until } from '../../support/until.js';
import { useChildren } from '../backend/children.js';
import { drained, gate, KINDS, recordRuns, useBackend } from '../backend/fixture.js';

const job = { key: 'pr:acme/shop#1', group: '7' };
const CLEAN_EXIT = { status: 0, stderr: '' };

describe.each(KINDS)('processes on %s', (kind) => {
  const fixture = useBackend(kind);
  const start = useChildren(fixture);

  test('commands that start together share the store, load no queue library and exit', async () => {
    const children = [1, 2, 3].map(() => start('count'));
    expect(await Promise.all(children.map(({ ended }) => ended))).toEqual([CLEAN_EXIT, CLEAN_EXIT, CLEAN_EXIT]);
    expect(await (await fixture.open()).store.fields('count')).toEqual({ n: '150' });
    const [{ loaded }] = children[0].events;
    const libraries = ['ioredis', 'libsql', 'bullmq', 'bottleneck'].filter((name) => loaded.includes(`/${name}/`));
    expect(libraries).toEqual([kind === 'redis' ? 'ioredis' : 'libsql']);
  });

  test('every note that a killed process had acknowledged is delivered, once', async () => {
    const producer = start('produce');
    await until(() => producer.events.length >= 20);
    producer.kill('SIGKILL');
    await producer.ended;
    const { queue } = await fixture.open();
    const runs = await recordRuns(queue);
    await drained(queue);
    const delivered = runs.flatMap(({ notes }) => notes).sort((a, b) => a - b);
    expect(delivered.slice(0, producer.events.length)).toEqual(producer.events.map(({ note }) => note));
  });

  test('a job whose workers are killed runs again with its notes, in the end as a last attempt', async () => {
    const { queue } = await fixture.open({ attempts: 2 });
    await queue.add(job, { note: 1 });
    for (const attempt of [1, 2]) {
      const worker = start('die', { leaseSeconds: 0.3, attempts: 2 });
      await worker.ended;
      expect(worker.events).toEqual([{ key: job.key, notes: [1], attempt, lastAttempt: attempt === 2 }]);
    }
    const runs = await recordRuns(queue);
    await drained(queue);
    expect(runs).toMatchObject([{ notes: [1], attempt: 3, lastAttempt: true, exhausted: true }]);
  });

  test('a worker paused past its lease learns so, and its finish eats nothing', async () => {
    const { queue } = await fixture.open();
    await queue.add(job, { note: 1 });
    const paused = start('pause', { leaseSeconds: 0.3, shutdownSeconds: 30 });
    await until(() => paused.events.length === 1);
    const hold = gate();
    const runs = await recordRuns(queue, (_, count) => count === 1 && hold.opened.then(() => Promise.reject('broken')));
    await until(() => runs.length === 1);
    await queue.add(job, { note: 2 });
    await until(() => !paused.kill('SIGCONT') || paused.events.length === 2);
    expect(await paused.ended).toEqual(CLEAN_EXIT);
    expect([paused.events[1], await runs[0].holdsLease()]).toEqual([{ holdsLease: false }, true]);
    hold.open();
    await drained(queue);
    expect(runs.map(({ notes }) => notes)).toEqual([[1], [1, 2]]);
  });

  test("workers share another process's jobs, each note once, and exit cleanly", async () => {
    const workers = [start('serve'), start('serve')];
    await until(() => workers.every(({ events }) => events.length > 0));
    const { queue } = await fixture.open();
    const notes = Array.from({ length: 100 }, (_, n) => n);
    for (const note of notes) await queue.add({ key: `k${note % 7}`, group: `g${note % 2}` }, { note });
    await drained(queue);
    for (const worker of workers) worker.kill('SIGTERM');
    expect(await Promise.all(workers.map(({ ended }) => ended))).toEqual([CLEAN_EXIT, CLEAN_EXIT]);
    const delivered = workers.flatMap(({ events }) => events.flatMap((event) => event.notes ?? []));
    expect(delivered.sort((a, b) => a - b)).toEqual(notes);
  });
});
