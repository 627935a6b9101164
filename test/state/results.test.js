import { silentLog } from '../../src/domain/log.ts';
import { noMeter } from '../../src/domain/meter.ts';
import { settingsSchema } from '../../src/domain/settings/operator.ts';
import { keys } from '../../src/state/keys.ts';
import { removeOldState } from '../../src/state/remove.ts';
import { createState } from '../../src/state/state.ts';
import { KINDS, useBackend } from './backend/fixture.js';

const KEY = keys.pullResult('acme/shop#12');

describe.each(KINDS)('results on %s', (kind) => {
  const fixture = useBackend(kind);

  /** `reusedAfter(seconds)` moves the clock on and looks the result up. The first look-up has been made. */
  async function computed(settings = {}, { degraded = false, ago = 0 } = {}) {
    const { store } = await fixture.open();
    let now = Date.now() - ago * 1000;
    const state = createState(store, settingsSchema.parse(settings), silentLog, noMeter, () => now);
    const compute = async () => ({ value: { pr_key: 'acme/shop#12' }, degraded });
    const lookUp = (changes) =>
      state.results.reuseOrCompute({ key: KEY, inputs: 'same', force: false, compute, ...changes });
    await lookUp();
    const reusedAfter = async (seconds) => {
      now += seconds * 1000;
      return (await lookUp()).cached;
    };
    return { state, store, lookUp, reusedAfter };
  }

  test("a result is stored under the contract's key, and reused with its age", async () => {
    const { store, lookUp, reusedAfter } = await computed();
    expect(JSON.parse(await store.get('pr_agent:state:github:acme:shop:12'))).toMatchObject({
      cached: false,
      metadata: { version: '1.0' },
    });
    await reusedAfter(90);
    expect(await lookUp()).toMatchObject({ cached: true, age_seconds: 90 });
    expect(await lookUp({ force: true })).toMatchObject({ cached: false });
    expect(await lookUp({ inputs: 'other' })).toMatchObject({ cached: false });
  });

  test('use keeps it alive, until the refresh threshold', async () => {
    const { reusedAfter } = await computed();
    expect([await reusedAfter(3000), await reusedAfter(3000), await reusedAfter(1200)]).toEqual([true, true, false]);
  });

  test('it lapses after the TTL without use', async () => {
    expect(await (await computed()).reusedAfter(3600)).toBe(false);
  });

  test('it is not reused with caching off, or once a failure degraded it', async () => {
    expect(await (await computed({}, { degraded: true })).reusedAfter(0)).toBe(false);
    expect(await (await computed({ state_management: { enable_caching: false } })).reusedAfter(0)).toBe(false);
  });

  test.each([
    ['10', 10],
    ['999999', 5000],
    ['soon', 3600],
  ])('the live TTL %j gives %i s under a max_ttl of 5000', async (value, seconds) => {
    const { store, reusedAfter } = await computed({
      cache: { max_ttl: 5000 },
      state_management: { force_refresh_threshold: 1e6 },
    });
    await store.set('pr_agent:config:cache_ttl', value);
    expect([await reusedAfter(seconds - 1), await reusedAfter(seconds)]).toEqual([true, false]);
  });

  test('a damaged record is computed again', async () => {
    const { store, reusedAfter } = await computed();
    await store.set(KEY, '{"cut');
    expect([await reusedAfter(0), await reusedAfter(0)]).toEqual([false, true]);
  });

  test('clean-up applies a retention that was shortened live', async () => {
    const { state, store } = await computed({}, { ago: 3 * 86_400 });
    expect(await removeOldState(state)).toMatchObject({ cleared: 0 });
    await store.set('pr_agent:config:retention_policy', '2');
    expect(await removeOldState(state)).toMatchObject({ cleared: 1 });
    expect(await store.get(KEY)).toBeNull();
  });
});
