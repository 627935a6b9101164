import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from '../../support/redis.js';
import { until } from '../../support/until.js';
import { useChildren } from '../backend/children.js';
import { drained, gate, recordRuns, useBackend } from '../backend/fixture.js';

const fixture = useBackend('redis');
const start = useChildren(fixture);
const job = { key: 'a', group: 'g' };
const once = [{ key: 'a', limit: 1, periodSeconds: 3600 }];
const oneLine = (kind) => ({ name: 'ServiceError', service: 'redis', kind, message: expect.stringMatching(/^.+$/) });
const answers = (store) =>
  until(() =>
    store.ping().then(
      () => true,
      () => false,
    ),
  );

describe('opening', () => {
  test('a wrong password, a wrong database and a stopped server each get one line without the password', async () => {
    const redis = await startRedis({ password: 'right/secret' });
    fixture.afterTest(() => redis.stop());
    const failure = (redisUrl) => fixture.open({}, { redisUrl }).catch((error) => error);
    await (await fixture.open({}, { redisUrl: redis.url })).store.ping();
    const errors = [
      await failure(redis.url.replace('right', 'wrong')),
      await failure(redis.url.replace(/\/\/.*@/, '//')),
      await failure(`${redis.url}/99`),
      await redis.down().then(() => failure(redis.url)),
    ];
    expect(errors).toMatchObject(['unauthorized', 'unauthorized', 'unavailable', 'unavailable'].map(oneLine));
    expect(errors[3].message).toMatch(/127\.0\.0\.1:\d+ \(ECONNREFUSED\)/);
    expect(errors.join()).not.toContain('secret');
  });

  test.each([
    '',
    'secret',
    'http://:secret@127.0.0.1:PORT',
    'redis://:secret%@127.0.0.1:PORT',
    'redis://127.0.0.1:PORT/secret',
  ])('REDIS_URL=%s is bad input, and is not repeated', async (url) => {
    const redisUrl = url.replace('PORT', new URL(fixture.redis.url).port);
    const error = await fixture.open({}, { redisUrl }).catch((error) => error);
    expect(error).toMatchObject({ name: 'InputError', message: expect.not.stringContaining('secret') });
  });
});

describe('faults', () => {
  test.each([
    ['down', 'up'],
    ['freeze', 'thaw'],
  ])('every call fails rather than hangs after %s, and works after %s', async (fail, recover) => {
    const { store, queue, limits } = await fixture.open();
    const runs = await recordRuns(queue);
    await fixture.redis[fail]();
    const other = [{ ...once[0], key: 'other' }];
    const calls = [
      store.get('a'),
      store.set('a', 'x'),
      queue.add(job),
      queue.depth(),
      limits.take(other),
      fixture.open(),
    ];
    const results = await Promise.allSettled(calls);
    await fixture.redis[recover]();
    expect(results).toMatchObject(calls.map(() => ({ reason: oneLine('unavailable') })));
    await answers(store);
    await queue.add(job, { note: 1 });
    await drained(queue);
    expect(runs.flatMap(({ notes }) => notes)).toEqual([1]);
    expect(
      await until(() =>
        limits.take(once).then(
          (wait) => [wait],
          () => false,
        ),
      ),
    ).toEqual([0]);
  });

  test('waiting jobs, spent limits and a run that ends meanwhile outlive a restart', async () => {
    const { store, queue, limits } = await fixture.open({ concurrency: 1 });
    const hold = gate();
    const runs = await recordRuns(queue, () => hold.opened);
    await limits.take(once);
    await queue.add(job, { note: 1 });
    await until(() => runs.length === 1);
    await queue.add({ key: 'b', group: 'g' }, { note: 2 });
    await fixture.redis.down();
    expect(await runs[0].holdsLease()).toBe(true);
    hold.open();
    await sleep(100);
    await fixture.redis.up();
    await answers(store);
    await drained(queue);
    expect(runs.map(({ notes }) => notes)).toEqual([[1], [2]]);
    expect(await limits.take(once)).toBeGreaterThan(0);
  });

  test('a run cut off from Redis for longer than its lease knows that it may have lost it', async () => {
    const { queue } = await fixture.open({ leaseSeconds: 0.3 });
    const runs = await recordRuns(queue, () => gate().opened);
    await queue.add(job);
    await until(() => runs.length === 1);
    await fixture.redis.down();
    await sleep(300);
    const held = await runs[0].holdsLease();
    await fixture.redis.up();
    expect(held).toBe(false);
  });

  test('a flush ends leases and resets limits, and work goes on', async () => {
    const { queue, limits } = await fixture.open();
    const hold = gate();
    const runs = await recordRuns(queue, (_, count) => count === 1 && hold.opened);
    await limits.take(once);
    await queue.add(job, { note: 1 });
    await until(() => runs.length === 1);
    await fixture.redis.flush();
    expect(await runs[0].holdsLease()).toBe(false);
    await queue.add(job, { note: 2, delaySeconds: 0.2 });
    hold.open();
    await drained(queue);
    expect(runs.map(({ notes }) => notes)).toEqual([[1], [2]]);
    expect([await limits.take(once), (await limits.take(once)) > 0]).toEqual([0, true]);
  });

  test('a worker process rides out a restart in silence, and can end while Redis is down', async () => {
    const worker = start('serve');
    const { store, queue } = await fixture.open();
    await queue.add(job, { note: 1 });
    await drained(queue);
    await fixture.redis.restart();
    await answers(store);
    await queue.add(job, { note: 2 });
    await until(() => worker.events.at(-1).notes?.includes(2));
    await fixture.redis.down();
    worker.kill('SIGTERM');
    const ended = await worker.ended;
    await fixture.redis.up();
    expect(ended).toEqual({ status: 0, stderr: '' });
  });
});

describe('records', () => {
  test('workers share limits', async () => {
    const workers = [await fixture.open(), await fixture.open()];
    const waits = await Promise.all(workers.map(({ limits }) => limits.take(once)));
    expect(waits.filter((wait) => wait === 0)).toHaveLength(1);
  });

  test('all keys carry our prefix, and none of a finished job or a limit stays for ever', async () => {
    const { client } = fixture.redis;
    const { queue, limits } = await fixture.open({ batchWindowSeconds: 60 });
    await recordRuns(queue, () => limits.take(once));
    await queue.add(job, { note: 1 });
    await drained(queue);
    const keys = await client.keys('*');
    expect(keys.filter((key) => !/^(pr_agent:queue|(b_)?pr_agent:limits):/.test(key))).toEqual([]);
    const ours = keys.filter((key) => !key.startsWith('pr_agent:queue:jobs:'));
    expect(ours).toContain('pr_agent:queue:hold:a');
    for (const key of ours) expect([key, (await client.pttl(key)) > 0]).toEqual([key, true]);
  });
});
