import { setTimeout as sleep } from 'node:timers/promises';
import { KINDS, useBackend } from '../backend/fixture.js';

const hourly = (key, limit) => ({ key, limit, periodSeconds: 3600 });

describe.each(KINDS)('limits on %s', (kind) => {
  const fixture = useBackend(kind);

  test('grant the allowance, then name the wait', async () => {
    const { limits } = await fixture.open();
    const take = () => limits.take([hourly('ticket:SHOP-1', 2)]);
    expect([await take(), await take(), await limits.take([])]).toEqual([0, 0, 0]);
    const wait = await take();
    expect(wait).toBeGreaterThan(3500);
    expect(wait).toBeLessThanOrEqual(3600);
    expect(await limits.take([hourly('ticket:SHOP-2', 2)])).toBe(0);
  });

  test('grant again once the wait is over', async () => {
    const { limits } = await fixture.open();
    const take = () => limits.take([{ key: 'a', limit: 1, periodSeconds: 0.4 }]);
    let wait = 0;
    while (wait === 0) wait = await take();
    await sleep(wait * 1000 + 5);
    expect(await take()).toBe(0);
  });

  test('take from every bucket or from none, however many ask at once', async () => {
    const { limits } = await fixture.open();
    const granted = async (allowances) => {
      const waits = await Promise.all(Array.from({ length: 30 }, () => limits.take(allowances)));
      return waits.filter((wait) => wait === 0).length;
    };
    expect(await granted([hourly('ticket', 3), hourly('global', 10)])).toBe(3);
    expect(await granted([hourly('global', 10)])).toBe(7);
  });

  test('stay spent through a restart', async () => {
    const first = await fixture.open();
    expect(await first.limits.take([hourly('a', 1)])).toBe(0);
    await first.close();
    expect(await (await fixture.open()).limits.take([hourly('a', 1)])).toBeGreaterThan(3500);
  });

  test('follow a changed limit at once', async () => {
    const { limits } = await fixture.open();
    expect(await limits.take([hourly('a', 0)])).toBeGreaterThan(0);
    expect(await limits.take([hourly('a', 1)])).toBe(0);
  });
});
