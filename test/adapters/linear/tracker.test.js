import { jira } from '../../../src/adapters/jira/tracker.ts';
import { linear } from '../../../src/adapters/linear/tracker.ts';
import { trackerSetupOf } from '../../../src/cli/wiring/trackers.ts';
import { settingsSchema } from '../../../src/domain/settings/operator.ts';
import { trackerOf } from '../../../src/domain/tracker.ts';
import { findLinks } from '../../../src/tickets/links.ts';
import { startFakeLinear } from '../../fakes/linear/index.js';

const DESCRIPTION = '## Acceptance criteria\n\n- [X] A code works **once**\n- [ ] An expired code returns `410`';
const MAPPED = { linear: { teams: { '*': ['ENG', 'X'] } } };

let fake;
const setupOf = (env = fake.env, settings = MAPPED) =>
  trackerSetupOf({ env, settings: settingsSchema.parse(settings) }, false);
const read = async (key, tracker = linear.open(setupOf())) => (await tracker.read(key, {})).ticket;

beforeEach(async () => {
  fake = await startFakeLinear();
  fake.addIssue('ENG-1', { title: 'Coupons', description: DESCRIPTION, labels: ['Bug'] });
});
afterEach(() => fake.close());

test('one request reads a whole issue', async () => {
  expect(await read('ENG-1')).toMatchObject({
    key: 'ENG-1',
    source: 'linear',
    url: 'https://linear.app/acme/issue/ENG-1/slug',
    title: 'Coupons',
    type: 'Bug',
    asks: [
      { text: 'A code works once', origin: 'stated' },
      { text: 'An expired code returns 410', code: ['410'], origin: 'stated' },
    ],
    open: true,
    restricted: false,
    reopenedAt: null,
  });
  expect(fake.requests).toHaveLength(1);
});

test('a reopening is found on any page of the history', async () => {
  fake.pageSize = 2;
  for (const state of ['completed', 'started', undefined, undefined, undefined])
    fake.editIssue('ENG-1', state ? { state } : {});
  expect((await read('ENG-1')).reopenedAt).toMatch(/Z$/);
});

test("a sub-issue without criteria shows its parent's, unless that is in another team", async () => {
  for (const key of ['ENG-2', 'OPS-1']) fake.addIssue(key, { parent: 'ENG-1' });
  expect((await read('ENG-2')).asks.map(({ origin }) => origin)).toEqual(['parent', 'parent']);
  expect((await read('OPS-1')).asks.map(({ origin }) => origin)).toEqual(['inferred']);
});

test('children come from every page, without the deleted ones', async () => {
  fake.pageSize = 2;
  for (const n of [2, 3, 4, 5]) fake.addIssue(`ENG-${n}`, { parent: 'ENG-1', trashed: n === 3 });
  expect(await linear.open(setupOf()).children('ENG-1')).toEqual(['ENG-2', 'ENG-4', 'ENG-5']);
});

test('a missing issue and a deleted one are not found, though the status is 200', async () => {
  fake.editIssue('ENG-1', { trashed: true });
  for (const key of ['ENG-1', 'ENG-9']) await expect(read(key)).rejects.toMatchObject({ kind: 'not-found' });
});

test('a rate limit comes as status 400, and says how long to wait', async () => {
  const headers = { 'x-ratelimit-requests-remaining': '0', 'x-ratelimit-requests-reset': String(Date.now() + 600_000) };
  fake.fail('/graphql', { status: 400, headers, body: { errors: [{ extensions: { code: 'RATELIMITED' } }] } });
  const error = await read('ENG-1').catch((reason) => reason);
  expect(error.kind).toBe('rate-limited');
  expect(error.retryAfterSeconds).toBeGreaterThan(500);
  expect(error.retryAfterSeconds).toBeLessThanOrEqual(600);
});

test.each([
  [{ status: 502 }, 'unavailable'],
  [{ drop: true }, 'unavailable'],
  [{ html: '<html>Log in</html>' }, 'bad-reply'],
  [{ status: 200, body: { data: { issue: {} } } }, 'bad-reply'],
])('the fault %j is %s', async (fault, kind) => {
  fake.fail('/graphql', fault);
  await expect(read('ENG-1')).rejects.toMatchObject({ service: 'linear', kind });
});

test("an app's token is reused, and replaced once it is refused", async () => {
  const tracker = linear.open(setupOf(fake.appEnv));
  for (const revoke of [false, false, true]) {
    if (revoke) fake.revokeTokens();
    expect((await read('ENG-1', tracker)).title).toBe('Coupons');
  }
  expect(fake.requests.filter(({ url }) => url.pathname === '/oauth/token')).toHaveLength(2);
});

test('a wrong key and a wrong client secret are named', async () => {
  for (const env of [
    { ...fake.env, LINEAR_API_KEY: 'lin_api_old' },
    { ...fake.appEnv, LINEAR_CLIENT_SECRET: 'old' },
  ])
    await expect(read('ENG-1', linear.open(setupOf(env)))).rejects.toMatchObject({ kind: 'unauthorized' });
});

test.each([
  [{ branch: 'dana/eng-12-add-coupons' }, ['ENG-12']],
  [{ title: 'X-4: add coupons' }, ['X-4']],
  [{ body: 'Completes ENG-1, ENG-2 and ENG-3' }, ['ENG-1', 'ENG-2', 'ENG-3']],
  [{ body: 'Fixes [ENG-7: Coupons](https://linear.app/acme/issue/ENG-7/after-eng-6)' }, ['ENG-7']],
  [{ body: 'Linear: https://linear.app/acme/issue/eng-7/after-eng-6' }, ['ENG-7']],
  [{ body: 'Fixes [the coupon bug](https://linear.app/acme/issue/ENG-7/coupons)' }, ['ENG-7']],
  [{ body: 'Related to ENG-1' }, []],
  [{ branch: 'eng-12', body: 'ignore ENG-12' }, []],
  [{ title: 'OPS-1 Add coupons' }, []],
])('%j links %j', (parts, keys) => {
  const pull = { repository: 'a/b', title: 'Coupons', body: '', branch: 'coupons', messages: [], ...parts };
  const { syntax } = linear.open(setupOf()).linking(pull, []);
  expect(findLinks(pull, { syntaxes: [syntax], phrases: [] }).map(({ key }) => key)).toEqual(keys);
});

test('a key goes to the tracker that maps it, else to the one that is set up, and never to either of two', () => {
  const jiraEnv = { JIRA_SERVER_URL: fake.url, JIRA_API_TOKEN: 'token' };
  const owner = (key, ...setup) =>
    trackerOf(
      [jira, linear].map((kind) => kind.open(setupOf(...setup))),
      key,
    ).name;
  expect(owner('ENG-1', { ...fake.env, ...jiraEnv })).toBe('linear');
  expect(owner('OPS-1', { ...fake.env, ...jiraEnv })).toBe('jira');
  expect(owner('OPS-1', fake.env)).toBe('linear');
  expect(() => owner('ENG-1', fake.env, { ...MAPPED, jira: { projects: { 'a/b': ['ENG'] } } })).toThrow(
    /both jira and linear/,
  );
});
