import { judgeInfo, judgeRedis } from '../../../src/cli/doctor/redis.ts';
import { startRedis } from '../../support/redis.js';

const PASSWORD = 'a-long-password';

let redis;
beforeEach(async () => {
  redis = await startRedis({ password: PASSWORD });
});
afterEach(() => redis.stop());

const said = (results) => results.map(({ status, message }) => `${status}: ${message}`);

test('eviction is a failure, and a missing append-only file a warning, even where CONFIG is refused', async () => {
  await redis.client.config('SET', 'maxmemory-policy', 'allkeys-lru');
  await redis.client.config('SET', 'appendonly', 'no');
  await redis.client.acl('SETUSER', 'default', '-config');
  expect(said(await judgeRedis(redis.url))).toEqual([
    expect.stringMatching(/^failure: .*allkeys-lru.*Set `maxmemory-policy noeviction`/),
    expect.stringMatching(/^warning: .*Set `appendonly yes`/),
  ]);
});

test('a wrong password is named, and not shown', async () => {
  const error = await judgeRedis(redis.url.replace(PASSWORD, 'another-password')).catch((reason) => reason);
  expect(error.message).toMatch(/refused access.*REDIS_URL/);
  expect(error.message).not.toContain('another-password');
});

test.each([
  ['cluster_enabled:1', /^failure: This is a Redis Cluster/],
  ['role:slave', /^failure: This Redis is a replica/],
  ['redis_version:5.0.14', /^failure: This is Redis 5.0.14/],
])('%s is a failure', async (line, cause) => {
  const info = (await redis.client.info()).replace(new RegExp(`^${line.split(':')[0]}:.*`, 'm'), line);
  expect(said(judgeInfo(info))).toEqual([expect.stringMatching(cause)]);
});

test('settings that a provider hides are a warning, not a pass', () => {
  expect(said(judgeInfo('redis_version:7.2.0\r\n'))).toEqual([expect.stringMatching(/^warning: .*does not show/)]);
});
