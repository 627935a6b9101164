import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createNodeMiddleware, Webhooks } from '@octokit/webhooks';
import { GIT_ENV } from '../../fakes/github/git-store.js';
import { useGitHub } from './setting.js';

const t = useGitHub();

async function git(args, authorization) {
  const header = authorization ? ['-c', `http.extraHeader=Authorization: ${authorization}`] : [];
  const env = { ...GIT_ENV, GIT_TERMINAL_PROMPT: '0', GIT_DIR: join(t.fake.directory, 'local.git') };
  return (await promisify(execFile)('git', [...header, ...args], { env })).stdout;
}

test("git fetches a fork's commit by SHA and without blobs, but only with the client's authorization", async () => {
  const pull = t.repo.openPull({ fork: true, files: { 'ü b.txt': 'Hello', link: { symlink: 'src' } } });
  await git(['init', '--bare']);
  await git(['remote', 'add', 'origin', t.repo.cloneUrl]);
  const fetch = ['fetch', '--filter=blob:none', '--depth=1', 'origin', pull.headSha];
  await expect(git(fetch)).rejects.toThrow('Username');
  const authorization = await t.api.gitAuthorization();
  await git(fetch, authorization);
  expect((await git(['rev-list', '--objects', '--missing=print', pull.headSha])).match(/^\?/gm)).toHaveLength(3);
  expect(await git(['show', `${pull.headSha}:ü b.txt`], authorization)).toBe('Hello');
});

test('a rebase and a merge keep both sides of a file, in a history that git accepts', async () => {
  const pull = t.repo.openPull({ files: { 'src/cart.ts': 'one\ntwo\nthree\nfour\n5\n', 'src.txt': 'x' } });
  const base = t.repo.commit({ 'src/cart.ts': '1\ntwo\nthree\nfour\nfive\n' });
  pull.rebase();
  pull.merge();
  await t.repo.git.pack();
  const inServer = (...args) => git([`--git-dir=${t.repo.git.directory}`, ...args]);
  await inServer('fsck', '--strict');
  expect(await inServer('show', 'main:src/cart.ts')).toBe('1\ntwo\nthree\nfour\n5\n');
  expect(await inServer('rev-parse', 'main^2', 'main^2^')).toBe(`${pull.headSha}\n${base}\n`);
});

test('a held request waits, before or after taking effect, until it is released or dropped', async () => {
  const pull = t.repo.openPull();
  const before = t.fake.hold({ path: '/comments' });
  const after = t.fake.hold({ path: '/comments' }, { after: true });
  const outcome = t.api.createComment(1, 'Held').catch((error) => error.kind);
  expect(await before.arrived).toMatchObject({ body: { body: 'Held' } });
  expect(pull.comments).toHaveLength(0);
  before.release();
  await after.arrived;
  expect(pull.comments).toHaveLength(1);
  after.drop();
  expect(await outcome).toBe('unavailable');
});

test('a request that no route knows is recorded', async () => {
  expect((await fetch(`${t.fake.apiUrl}/emojis`)).status).toBe(404);
  expect(t.fake.unexpected.splice(0)).toMatchObject([{ method: 'GET', path: '/emojis' }]);
});

test('what people do arrives as signed events', async () => {
  const pull = t.repo.openPull();
  pull.forcePush({ a: 'a' });
  pull.edit({ title: 'New' });
  pull.review('maya');
  pull.comment('/reverify');
  pull.enqueue();
  t.repo.completeCheckRun(t.repo.addCheckRun(pull.headSha, 'unit'), 'success');
  t.repo.emitCheckSuite('completed', pull.headSha);
  t.repo.setStatus(pull.headSha, 'jenkins', 'success');
  t.repo.openIssue();
  t.repo.setPrivate(false);
  const { installation } = t.repo;
  installation.remove(t.repo);
  installation.uninstall();

  const heard = [];
  const webhooks = new Webhooks({ secret: t.fake.env.WEBHOOK_SECRET });
  webhooks.onAny(({ name, payload }) => heard.push(`${name}.${payload.action ?? payload.state}`));
  const receiver = createServer(createNodeMiddleware(webhooks));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  await t.fake.deliverPending({ url: `http://127.0.0.1:${receiver.address().port}/api/github/webhooks` });
  receiver.close();
  expect(heard).toEqual([
    'pull_request.opened',
    'pull_request.synchronize',
    'pull_request.edited',
    'pull_request_review.submitted',
    'issue_comment.created',
    'merge_group.checks_requested',
    'check_run.created',
    'check_run.completed',
    'check_suite.completed',
    'status.success',
    'issues.opened',
    'repository.publicized',
    'installation_repositories.removed',
    'installation.deleted',
  ]);
});
