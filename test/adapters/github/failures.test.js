import fc from 'fast-check';
import { ServiceError } from '../../../src/domain/errors.ts';
import { useGitHub } from './setting.js';

const t = useGitHub();
const REPOSITORY = { path: '/repos/acme/shop' };
const JSON_TYPE = { 'content-type': 'application/json' };
const SPENT = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1000', date: new Date(880_000).toUTCString() };
const person = () => t.withToken(t.fake.personalToken('acme'));

test.each([
  ['a spent primary limit', { status: 403, headers: SPENT }, 'rate-limited', 120],
  ['a secondary limit', { status: 403, headers: { ...SPENT, 'retry-after': '7' } }, 'rate-limited', 7],
  ['a secondary limit without headers', { status: 403, body: { message: 'secondary rate limit' } }, 'rate-limited', 60],
  ['a bare 429', { status: 429 }, 'rate-limited', 60],
  ['a 403 with requests left', { status: 403, headers: { ...SPENT, 'x-ratelimit-remaining': '9' } }, 'forbidden', null],
  ['a 401', { status: 401 }, 'unauthorized', null],
  ['a 404', { status: 404 }, 'not-found', null],
  ['a 422', { status: 422 }, 'bad-reply', null],
  ['an error page', { status: 503, headers: { 'retry-after': '30' }, body: '<h1>\nDown' }, 'unavailable', 30],
  ['a dropped connection', { status: 0 }, 'unavailable', null],
  ['half a reply', { status: 200, headers: JSON_TYPE, body: '{"id":' }, 'unavailable', null],
  ['a login page', { status: 200, body: '<html>Sign in' }, 'bad-reply', null],
  ["a proxy's 404 page", { status: 404, body: '<html>No such page' }, 'bad-reply', null],
  ['a wrong shape', { status: 200, body: { full_name: 7 } }, 'bad-reply', null],
])('%s gets its kind and its wait, and is not retried', async (_, fault, kind, retryAfterSeconds) => {
  t.fake.fail(REPOSITORY, fault);
  await expect(person().info()).rejects.toMatchObject({ service: 'github', kind, retryAfterSeconds });
  expect(t.fake.requests).toHaveLength(1);
});

test.each([
  ['RATE_LIMITED', 'rate-limited'],
  ['FORBIDDEN', 'forbidden'],
  [undefined, 'unavailable'],
])('a GraphQL error of type %s is %s', async (type, kind) => {
  t.fake.fail({ path: '/graphql' }, { status: 200, body: { data: null, errors: [{ type, message: 'No' }] } });
  await expect(t.api.closingIssues(1)).rejects.toMatchObject({ kind });
});

test('a request that hangs times out', async () => {
  t.fake.hold(REPOSITORY);
  const api = t.connect({ auth: null, timeoutSeconds: 0.05 }).repository('acme/shop');
  await expect(api.info()).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('timed out'),
  });
});

test('a login page in answer to a write is no success', async () => {
  t.fake.fail({ path: '/comments' }, { status: 200, body: '<html>Sign in', times: 2 });
  await expect(t.api.updateComment(1, 'Text')).rejects.toMatchObject({ kind: 'bad-reply' });
  await expect(t.api.deleteComment(1)).rejects.toMatchObject({ kind: 'bad-reply' });
});

test("a workflow's read-only token is told which permission it lacks", async () => {
  t.repo.openPull();
  await expect(
    t.withToken(t.fake.actionsToken(t.repo, { readOnly: true })).createComment(1, 'x'),
  ).rejects.toMatchObject({
    kind: 'forbidden',
    message: expect.stringContaining('Give GITHUB_TOKEN the permission pull_requests=write'),
  });
});

test('a token that cannot go in a header is refused for good, and not shown', async () => {
  const error = await t
    .withToken('ghp_first\nsecond')
    .info()
    .catch((caught) => caught);
  expect(error.kind).toBe('unauthorized');
  expect(error.message).not.toMatch(/first|second/);
});

test('any odd reply becomes one short line without the token', async () => {
  const token = t.fake.personalToken('acme');
  const echo = fc.string({ unit: 'binary', size: 'large' }).map((text) => ({ message: `${token}\n${text}${token}` }));
  const status = fc.constantFrom(200, 400, 401, 403, 404, 409, 422, 429, 500);
  const property = fc.asyncProperty(status, fc.oneof(echo, fc.jsonValue()), async (status, body) => {
    t.fake.fail(REPOSITORY, { status, body });
    const error = await t
      .withToken(token)
      .pull(1)
      .catch((caught) => caught);
    expect(error).toBeInstanceOf(ServiceError);
    expect(error.message).toMatch(/^.{20,500}$/);
    expect(error.message).not.toContain('ghp_');
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a link to the next page cannot lead the token to another host', async () => {
  t.repo.openPull().comment('Second page');
  const link = '<http://127.0.0.1:1/api/v3/repos/acme/shop/issues/1/comments>; rel="next"';
  t.fake.fail({ path: '/comments' }, { status: 200, headers: { link }, body: [] });
  expect(await t.api.comments(1)).toMatchObject([{ body: 'Second page' }]);
});

test('a conflict is no empty list', async () => {
  t.fake.fail({ path: '/comments' }, { status: 409 });
  await expect(t.api.comments(1)).rejects.toMatchObject({ kind: 'bad-reply' });
});
