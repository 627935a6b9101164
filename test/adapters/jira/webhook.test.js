import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { isAuthentic, readEvent } from '../../../src/adapters/jira/webhook.ts';
import { startFakeJira } from '../../fakes/jira/index.js';

let fake;
let server;
let ids;

async function received(event, options) {
  const { text } = await fake.deliver(`http://127.0.0.1:${server.address().port}/hook`, event, 'SHOP-1', options);
  return JSON.parse(text);
}

beforeAll(async () => {
  fake = await startFakeJira();
  ids = ['SHOP-1', 'SHOP-2'].map((key) => fake.addIssue(key).id);
  fake.link('SHOP-1', 'SHOP-2');
  server = createServer(async (request, response) => {
    const body = await buffer(request);
    const authentic = isAuthentic({ headers: request.headers, url: request.url, body }, fake.secret);
    response.end(JSON.stringify(authentic ? readEvent(JSON.parse(body)) : 'refused'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(async () => {
  server.close();
  server.closeAllConnections();
  await fake.close();
});

test.each(['hmac', 'header', 'token'])(
  'a delivery by %s passes with the secret and fails with another',
  async (auth) => {
    expect(await received('jira:issue_updated', { auth })).toEqual({ key: 'SHOP-1', kind: 'changed' });
    expect(await received('jira:issue_updated', { auth, secret: 'other' })).toBe('refused');
  },
);

test('a delivery with no proof is refused', async () => {
  expect(await received('jira:issue_updated', { auth: 'none' })).toBe('refused');
});

test('nothing is authentic while no secret is set', () => {
  const delivery = { headers: { 'x-pr-agent-secret': '' }, url: '/hook?token=', body: Buffer.from('{}') };
  for (const secret of ['', undefined, null]) expect(isAuthentic(delivery, secret)).toBe(false);
});

test('a secret with a plus sign may be pasted into the address as it is', () => {
  expect(isAuthentic({ headers: {}, url: '/hook?user_id=a&token=ab+c/d=', body: Buffer.alloc(0) }, 'ab+c/d=')).toBe(
    true,
  );
});

test.each([
  ['jira:issue_created', { key: 'SHOP-1', kind: 'changed' }],
  ['jira:issue_deleted', { key: 'SHOP-1', kind: 'deleted' }],
  ['comment_deleted', { key: 'SHOP-1', kind: 'comment-deleted' }],
  ['comment_created', 'ignore'],
  ['comment_updated', 'ignore'],
  ['worklog_created', 'ignore'],
])('%s reads as %j', async (event, expected) => {
  expect(await received(event)).toEqual(expected);
});

test("Automation's own format and a custom body name the ticket", async () => {
  expect(await received('jira:issue_updated', { auth: 'header', format: 'automation' })).toEqual({
    key: 'SHOP-1',
    kind: 'changed',
  });
  for (const body of [{ key: 'shop-1' }, { issueKey: 'SHOP-1' }, { issue: { id: 7, key: 'SHOP-1' } }])
    expect(readEvent(body)).toEqual({ key: 'SHOP-1', kind: 'changed' });
});

test('an issue link names both ends by id', async () => {
  expect(await received('issuelink_created')).toEqual({ key: ids[0], otherKey: ids[1], kind: 'changed' });
});

test("Data Center's update for a comment is ignored, unless a field changed with it", () => {
  const update = { webhookEvent: 'jira:issue_updated', issue: { key: 'SHOP-1' }, comment: { id: '1' } };
  expect(readEvent({ ...update, issue_event_type_name: 'issue_commented' })).toBe('ignore');
  expect(readEvent({ ...update, changelog: { items: [{ field: 'description' }] } })).toMatchObject({ kind: 'changed' });
  expect(readEvent({ ...update, issue_event_type_name: 'issue_comment_deleted' })).toMatchObject({
    kind: 'comment-deleted',
  });
});

test.each([
  [null],
  [[]],
  ['text'],
  [{}],
  [{ key: '../x-1' }],
  [{ webhookEvent: 'jira:issue_updated' }],
  [{ webhookEvent: 3 }],
])('%j is malformed', (json) => {
  expect(readEvent(json)).toBe('malformed');
});

test('whatever the JSON, a key that comes out is a key or an id', () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1 }));
  const event = fc.record({
    webhookEvent: fc.constantFrom('jira:issue_updated', 'comment_deleted', 'issuelink_created'),
    issue: fc.record({ key: value, id: value }),
    comment: fc.record({ self: value }),
    issue_event_type_name: value,
  });
  fc.assert(
    fc.property(event, (json) => {
      const read = readEvent(json);
      expect(read.key ?? read).toMatch(/^(?:ignore|malformed|\d+|[A-Z]\w*-\d+)$/);
    }),
    { seed: 3, numRuns: 300 },
  );
});
