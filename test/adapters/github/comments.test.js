import { useGitHub } from './setting.js';

const t = useGitHub();
const ours = async (api) => (await api.comments(1)).filter((comment) => comment.ours).map(({ body }) => body);

test('a comment is created, edited, reacted to and deleted, twice over', async () => {
  const pull = t.repo.openPull();
  const id = await t.api.createComment(1, 'First {x} ✅');
  expect(await t.api.comments(1)).toMatchObject([
    { id, body: 'First {x} ✅', author: 'pr-agent[bot]', byBot: true, ours: true, edited: false },
  ]);
  await t.api.updateComment(id, 'Second');
  await t.api.react(id, 'eyes');
  expect(await t.api.comments(1)).toMatchObject([{ body: 'Second', edited: true }]);
  expect(pull.ourComments[0].reactions).toEqual(['eyes']);
  await t.api.deleteComment(id);
  await t.api.deleteComment(id);
  expect(pull.comments).toEqual([]);
  await expect(t.api.updateComment(id, 'Third')).rejects.toMatchObject({ kind: 'not-found' });
});

test('our comment is known by its author, on the third page and without another request', async () => {
  const pull = t.repo.openPull();
  for (let index = 0; index < 200; index++) pull.comment('A person');
  pull.comment('Another app', { by: 'other[bot]', app: { id: 1, slug: 'other' } });
  pull.comment('A person through our app', { by: 'maya', app: t.fake.app });
  pull.comment('Ours', { by: t.fake.app.login });
  expect(await ours(t.api)).toEqual(['Ours']);
  expect(t.fake.requests.filter(({ method }) => method === 'GET')).toHaveLength(3);
});

test("where GitHub names no app, a bot's login decides", async () => {
  const pull = t.repo.openPull();
  pull.comment('Ours', { by: t.fake.app.login, app: null });
  pull.comment('Theirs', { by: 'other[bot]' });
  expect(await ours(t.api)).toEqual(['Ours']);
  expect(t.fake.requests.filter(({ path }) => path === '/app')).toHaveLength(1);
});

test("with a token, ours are its user's or the workflow's, and without one none are", async () => {
  t.repo.private = false;
  t.repo.openPull();
  const person = t.withToken(t.fake.personalToken('maya'));
  const workflow = t.withToken(t.fake.actionsToken(t.repo));
  await t.api.createComment(1, 'App');
  await person.createComment(1, 'Person');
  await workflow.createComment(1, 'Workflow');
  expect(await ours(person)).toEqual(['Person']);
  expect(await ours(workflow)).toEqual(['Workflow']);
  expect(await ours(t.connect({ auth: null }).repository('acme/shop'))).toEqual([]);
  expect(t.count('/user')).toBe(2);
});

test('a listing fails whole when a later page fails, or when the token cannot learn its user', async () => {
  t.fake.maxPageSize = 1;
  const pull = t.repo.openPull();
  for (const body of ['One', 'Two']) pull.comment(body);
  t.fake.fail(({ query }) => query.page === '2', { status: 502 });
  await expect(t.api.comments(1)).rejects.toMatchObject({ kind: 'unavailable' });
  t.fake.fail({ path: '/user' }, { status: 403, headers: { 'retry-after': '5' } });
  await expect(t.withToken(t.fake.personalToken('acme')).comments(1)).rejects.toMatchObject({ kind: 'rate-limited' });
});

test('a create that takes effect but answers 502 is not sent again', async () => {
  const pull = t.repo.openPull();
  t.fake.fail({ method: 'POST', path: '/comments' }, { status: 502, after: true });
  await expect(t.api.createComment(1, 'Once')).rejects.toMatchObject({ kind: 'unavailable' });
  expect(pull.ourComments).toHaveLength(1);
  expect(t.fake.writes).toHaveLength(1);
});

test('a comment past the size limit is refused for good, with the reason', async () => {
  t.repo.openPull();
  await expect(t.api.createComment(1, 'x'.repeat(65_537))).rejects.toMatchObject({
    transient: false,
    message: expect.stringContaining('too long'),
  });
});
