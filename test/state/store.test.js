import fc from 'fast-check';
import { until } from '../support/until.js';
import { KINDS, useBackend } from './backend/fixture.js';

describe.each(KINDS)('the store on %s', (kind) => {
  const fixture = useBackend(kind);
  let store;
  beforeEach(async () => {
    ({ store } = await fixture.open());
  });

  test('gives back any text as it was stored', async () => {
    const texts = fc.string({ unit: 'binary' });
    const property = fc.asyncProperty(texts, async (text) => {
      await store.set('string', text);
      await store.setField('map', 'field', text);
      expect([await store.get('string'), await store.fields('map')]).toEqual([text, { field: text }]);
    });
    await fc.assert(property, { seed: 1, numRuns: 50, examples: [[''], ['a\0b'], ['007'], ['é'.repeat(1e6)]] });
  });

  test('answers null and an empty map for what was never stored', async () => {
    expect([await store.get('none'), await store.fields('none'), await store.keys('none')]).toEqual([null, {}, []]);
  });

  test('shows one connection what another wrote', async () => {
    const other = (await fixture.open()).store;
    for (const value of ['1', '2']) {
      await store.set('a', value);
      expect(await other.get('a')).toBe(value);
    }
  });

  test('lists keys by a literal prefix', async () => {
    const prefixes = ['a*', 'a?', 'a[b]', 'a%', 'a_', 'a\\', 'ab', 'AB', 'aé'];
    for (const prefix of prefixes) await store.set(`${prefix}😀`, 'x');
    for (const prefix of prefixes) expect(await store.keys(prefix)).toEqual([`${prefix}😀`]);
  });

  test('lists and removes thousands of strings and maps', async () => {
    const keys = Array.from({ length: 2100 }, (_, n) => `k:${n}`);
    await Promise.all(keys.map((key, n) => (n % 2 ? store.set(key, 'x') : store.setField(key, 'f', 'x'))));
    expect((await store.keys('k:')).sort()).toEqual(keys.toSorted());
    await store.remove(keys);
    await store.remove([]);
    expect([await store.keys(''), await store.fields('k:0')]).toEqual([[], {}]);
  });

  test('forgets strings and whole maps when their life time ends', async () => {
    await store.set('string', 'x', 0.05);
    await store.setField('map', 'old', 'x');
    await store.increment('map', 'count', 0.05);
    await store.set('kept', 'x', 600);
    await until(async () => (await store.keys('')).length === 1);
    expect([await store.get('string'), await store.fields('map')]).toEqual([null, {}]);
    expect(await store.increment('map', 'count')).toBe(1);
    await store.dropExpired();
    expect([await store.fields('map'), await store.get('kept')]).toEqual([{ count: '1' }, 'x']);
  });

  test('a write without a life time lifts the earlier one', async () => {
    await store.set('string', 'x', 0.1);
    await store.set('string', 'y');
    await store.setField('map', 'f', 'x', 0.1);
    await store.setField('map', 'f', 'y');
    await store.set('clock', 'x', 0.1);
    await until(async () => (await store.get('clock')) === null);
    expect([await store.get('string'), await store.fields('map')]).toEqual(['y', { f: 'y' }]);
  });

  test('a map goes with its last field, whatever the fields are called', async () => {
    await store.setField('map', '__proto__', 'x');
    await store.setField('map', 'b', 'y');
    await store.removeField('map', 'b');
    expect(Object.entries(await store.fields('map'))).toEqual([['__proto__', 'x']]);
    await store.removeField('map', '__proto__');
    expect(await store.keys('map')).toEqual([]);
  });

  test('gives each concurrent increment its own sum', async () => {
    const other = (await fixture.open()).store;
    const sums = await Promise.all(Array.from({ length: 50 }, (_, n) => (n % 2 ? store : other).increment('c', 'f')));
    expect(sums.sort((a, b) => a - b)).toEqual(Array.from({ length: 50 }, (_, n) => n + 1));
  });

  test('refuses to count on from text, and keeps the text', async () => {
    await store.setField('map', 'f', 'text');
    await expect(store.increment('map', 'f')).rejects.toMatchObject({ name: 'ServiceError' });
    expect(await store.fields('map')).toEqual({ f: 'text' });
  });

  test('never lists jobs or limits, so clearing it leaves them', async () => {
    const { queue, limits } = await fixture.open();
    await queue.add({ key: 'a', group: 'g' });
    await limits.take([{ key: 'a', limit: 1, periodSeconds: 60 }]);
    expect(await store.keys('pr_agent:')).toEqual([]);
  });
});
