import { createJira } from '../../../src/adapters/jira/client.ts';
import { InputError } from '../../../src/domain/errors.ts';
import { startFakeJira } from '../../fakes/jira/index.js';
import { sampleReport } from '../../report/jira/sample-report.js';

const CRITERIA = ['`applyCoupon` ignores letter case', 'An expired code returns 410'];
const LONG_AGO = '2024-03-01T09:00:00.000Z';

describe.each([
  ['Cloud', { flavor: 'cloud' }],
  ['Cloud with a scoped token', { flavor: 'cloud', scoped: true }],
  ['Data Center under a context path', { flavor: 'data-center', contextPath: '/jira' }],
])('%s', (_, options) => {
  let fake;
  let jira;
  const failureOf = (promise) => promise.then(() => 'no failure').catch((error) => error);
  const thread = async (key = 'SHOP-1') => jira.comments(await jira.ticket(key));

  beforeEach(async () => {
    fake = await startFakeJira(options);
    jira = createJira(fake.settings);
    fake.addIssue('SHOP-1', { title: 'Coupons', description: 'For the sale.', criteria: CRITERIA, created: LONG_AGO });
  });
  afterEach(() => fake.close());

  test('one request reads a whole ticket', async () => {
    fake.addIssue('SHOP-2', { title: 'Ledger', status: 'Done' });
    fake.link('SHOP-2', 'SHOP-1', 'Blocks');
    expect(await jira.ticket('shop-1')).toEqual({
      key: 'SHOP-1',
      formerKeys: [],
      source: 'jira',
      url: `${fake.url}/browse/SHOP-1`,
      title: 'Coupons',
      type: 'Story',
      description:
        'For the sale.\nAcceptance Criteria\n- applyCoupon ignores letter case\n- An expired code returns 410',
      asks: [
        { text: 'applyCoupon ignores letter case', code: ['applyCoupon'], origin: 'stated' },
        { text: 'An expired code returns 410', code: [], origin: 'stated' },
      ],
      placeholders: [],
      related: [{ key: 'SHOP-2', relation: 'is blocked by', title: 'Ledger', status: 'Done' }],
      open: true,
      restricted: false,
      serviceDesk: false,
      createdAt: LONG_AGO,
      textEditedAt: LONG_AGO,
      reopenedAt: null,
    });
    expect(fake.requests).toHaveLength(1);
  });

  test('an edit of a criteria field counts as a text edit, and a new assignee does not', async () => {
    fake.addIssue('SHOP-2', { criteria: CRITERIA, criteriaField: 'Acceptance Criteria', created: LONG_AGO });
    fake.editIssue('SHOP-2', { assignee: 'dev' });
    expect((await jira.ticket('SHOP-2')).textEditedAt).toBe(LONG_AGO);
    fake.editIssue('SHOP-2', { criteria: ['A code works once'] });
    const ticket = await jira.ticket('SHOP-2');
    expect(ticket.textEditedAt > LONG_AGO).toBe(true);
    expect(ticket.asks.map(({ text }) => text)).toEqual(['A code works once']);
  });

  test('a ticket knows that it was closed and reopened', async () => {
    fake.editIssue('SHOP-1', { status: 'Done' });
    expect(await jira.ticket('SHOP-1')).toMatchObject({ open: false, reopenedAt: null });
    fake.editIssue('SHOP-1', { status: 'To Do' });
    expect(await jira.ticket('SHOP-1')).toMatchObject({ open: true, reopenedAt: expect.stringMatching(/Z$/) });
  });

  test('a moved ticket is found by any of its keys, or by its id', async () => {
    const { id } = fake.addIssue('SHOP-2');
    fake.moveIssue('SHOP-2', 'OPS-7');
    for (const name of ['SHOP-2', 'OPS-7', id])
      expect(await jira.ticket(name)).toMatchObject({ key: 'OPS-7', formerKeys: ['SHOP-2'] });
  });

  test('the setting replaces the fields found by name', async () => {
    fake.addIssue('SHOP-2', { fields: { 'Acceptance Criteria': '* By name', 'Must do': '* By setting' } });
    const chosen = createJira({ ...fake.settings, criteriaFields: ['must do'] });
    expect((await jira.ticket('SHOP-2')).asks[0].text).toBe('By name');
    expect((await chosen.ticket('SHOP-2')).asks.map(({ text }) => text)).toEqual(['By setting']);
    expect(await jira.criteriaFields()).toEqual([
      { id: expect.stringMatching(/^customfield_/), name: 'Acceptance Criteria' },
    ]);
    expect((await chosen.criteriaFields()).map(({ name }) => name)).toEqual(['Must do']);
  });

  test('a checklist in an issue property is read', async () => {
    fake.addIssue('SHOP-2', {
      properties: { 'com.railsware.SmartChecklist.checklist': '# QA\n- Backups run\n+ Alerts fire' },
    });
    expect((await jira.ticket('SHOP-2')).asks.map(({ text }) => text)).toEqual(['Backups run', 'Alerts fire']);
  });

  test("a sub-task without criteria shows its parent's, and is as restricted as the parent", async () => {
    fake.editIssue('SHOP-1', { securityLevel: 'Staff' });
    fake.addIssue('SHOP-2', { parent: 'SHOP-1' });
    const ticket = await jira.ticket('SHOP-2');
    expect(ticket.asks.map(({ origin }) => origin)).toEqual(['parent', 'parent']);
    expect(ticket.restricted).toBe(true);
  });

  test('a sub-task with criteria, and a story in an epic, do not read their parent', async () => {
    fake.addIssue('SHOP-2', { parent: 'SHOP-1', criteria: ['Its own'] });
    fake.addIssue('SHOP-3', { parent: 'SHOP-1', type: 'Story' });
    expect((await jira.ticket('SHOP-2')).asks[0].origin).toBe('stated');
    expect((await jira.ticket('SHOP-3')).asks[0].origin).toBe('inferred');
    expect(fake.requests).toHaveLength(2);
  });

  test('a parent that cannot be read is a failure, not a sub-task without criteria', async () => {
    fake.addIssue('SHOP-2', { parent: 'SHOP-1' });
    fake.fail('/issue/SHOP-1', { status: 503 });
    expect(await failureOf(jira.ticket('SHOP-2'))).toMatchObject({ kind: 'unavailable' });
  });

  test('a missing ticket and a hidden one are not found', async () => {
    fake.hideIssue('SHOP-1');
    for (const key of ['SHOP-1', 'SHOP-9'])
      expect(await failureOf(jira.ticket(key))).toMatchObject({
        kind: 'not-found',
        message: expect.stringContaining(`Could not read ${key}`),
      });
  });

  test.each([false, true])('an expired token is named, though Jira answers 404 (silently: %s)', async (silently) => {
    fake.expireToken({ silently });
    expect(await failureOf(jira.ticket('SHOP-1'))).toMatchObject({
      kind: 'unauthorized',
      message: expect.stringContaining('JIRA_API_TOKEN'),
    });
  });

  test('an expired token does not make a search come back empty', async () => {
    fake.expireToken();
    expect(await failureOf(jira.updatedKeys(['SHOP'], 5))).toMatchObject({ kind: 'unauthorized' });
  });

  test.each([
    ['a login page', { html: '<html>Log in</html>' }, { kind: 'bad-reply' }, 'login page'],
    ['a redirect', { status: 302, headers: { location: '/login.jsp' } }, { kind: 'bad-reply' }, 'redirects'],
    [
      'a rate limit',
      { status: 429, headers: { 'retry-after': '17' } },
      { kind: 'rate-limited', retryAfterSeconds: 17 },
      'in 17 s',
    ],
    ['a refusal', { status: 403 }, { kind: 'forbidden' }, 'Browse projects'],
    ["a gateway's error page", { status: 502, html: '<html>Bad gateway</html>' }, { kind: 'unavailable' }, '502'],
    ['other JSON', { status: 200, body: { hello: 1 } }, { kind: 'bad-reply' }, 'not what Jira sends'],
    ['a broken connection', { drop: true, times: 2 }, { kind: 'unavailable' }, 'cannot be reached'],
  ])('%s has its own message', async (_, fault, expected, words) => {
    fake.fail('GET /rest', fault);
    const error = await failureOf(jira.ticket('SHOP-1'));
    expect(error).toMatchObject({ service: 'jira', ...expected, message: expect.stringContaining(words) });
    expect(error.cause).toBeUndefined();
  });

  test('a token that a reply echoes stays out of the error', async () => {
    fake.fail('GET /rest', { status: 400, body: { errorMessages: [`Bad\nheader ${fake.settings.token}`] } });
    expect((await failureOf(jira.ticket('SHOP-1'))).message).toContain('(Bad header [token])');
  });

  test('a request that is never answered times out', async () => {
    fake.hold('GET /rest');
    const error = await failureOf(createJira({ ...fake.settings, timeoutMs: 50 }).ticket('SHOP-1'));
    expect(error).toMatchObject({ kind: 'unavailable', message: expect.stringContaining('did not answer') });
  });

  test('what is no key is refused before any request', async () => {
    for (const key of ['../myself', 'SHOP-1?x', '']) await expect(jira.ticket(key)).rejects.toThrow(InputError);
    await expect(jira.updatedKeys(['A") OR ("1'], 5)).rejects.toThrow(InputError);
    expect(fake.requests).toEqual([]);
  });

  test("a ticket's address serves as the server's", async () => {
    const pasted = createJira({ ...fake.settings, serverUrl: `${fake.url}/browse/SHOP-1` });
    expect(await pasted.whoAmI()).toBe('PR Agent');
    expect(() => createJira({ ...fake.settings, serverUrl: 'no address' })).toThrow(/JIRA_SERVER_URL must be/);
  });

  test('updated tickets come from every page, and only from the given projects', async () => {
    fake.pageSize = 2;
    const keys = ['SHOP-2', 'SHOP-3', 'OPS-1', 'OPS-2', 'OPS-3'];
    for (const key of [...keys, 'HR-1']) fake.addIssue(key);
    expect(await jira.updatedKeys(['SHOP', 'OPS'], 60)).toEqual(keys);
  });

  test("an epic's children are its stories and sub-tasks", async () => {
    fake.addIssue('SHOP-2', { parent: 'SHOP-1', type: 'Story' });
    fake.addIssue('SHOP-3', { parent: 'SHOP-1' });
    fake.addIssue('SHOP-4', { parent: 'SHOP-2' });
    expect(await jira.children('SHOP-1')).toEqual(['SHOP-2', 'SHOP-3']);
  });

  test('a comment is created, found, edited in place and removed, twice if need be', async () => {
    const comments = await thread();
    const id = await comments.create(sampleReport(), 'm1');
    await comments.update(id, sampleReport({ lacking: [] }), 'm2');
    expect(await comments.listOurs()).toEqual([{ id, marker: 'm2' }]);
    expect(fake.comments('SHOP-1')).toMatchObject([
      { ours: true, internal: false, edits: 1, text: expect.stringContaining('81 of 100') },
    ]);
    await comments.remove(id);
    await comments.remove(id);
    expect(await comments.listOurs()).toEqual([]);
  });

  test('ours are those with our marker and our author, on any page', async () => {
    fake.pageSize = 2;
    const properties = [{ key: 'pr-agent', value: { version: 1, marker: 'forged' } }];
    fake.addComment('SHOP-1', 'Copied', { properties });
    fake.addComment('SHOP-1', 'By the same account', { ours: true });
    for (const text of ['a', 'b', 'c']) fake.addComment('SHOP-1', text);
    const comments = await thread();
    const id = await comments.create(sampleReport(), 'm');
    expect(await comments.listOurs()).toEqual([{ id, marker: 'm' }]);
    fake.fail(/GET .*comment/, { status: 200, body: { comments: [], total: 6 } });
    await expect(comments.listOurs()).rejects.toMatchObject({ kind: 'bad-reply' });
  });

  test.each([{ status: 502 }, { drop: true }])('a write whose reply is lost is not sent again (%j)', async (fault) => {
    const comments = await thread();
    fake.fail('POST', { ...fault, after: true });
    await expect(comments.create(sampleReport(), 'm')).rejects.toMatchObject({ kind: 'unavailable' });
    expect(fake.writes).toHaveLength(1);
    expect(await comments.listOurs()).toHaveLength(1);
  });

  test('on Service Management the comment is internal', async () => {
    fake.addIssue('HELP-1', { serviceDesk: true });
    await (await thread('HELP-1')).create(sampleReport(), 'm');
    expect(fake.comments('HELP-1')).toMatchObject([{ internal: true }]);
  });
});

test('the fake fails loudly on a request that Jira would not know', async () => {
  const fake = await startFakeJira();
  expect((await fetch(`${fake.url}/rest/api/3/nonsense`)).status).toBe(501);
  await expect(fake.close()).rejects.toThrow('GET /rest/api/3/nonsense');
});
