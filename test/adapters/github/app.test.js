import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { CHECK, useGitHub } from './setting.js';

const t = useGitHub();

test('concurrent callers share one look-up and one token', async () => {
  await Promise.all(Array.from({ length: 10 }, () => t.client.repository('Acme/Shop').info()));
  await t.api.gitAuthorization();
  expect(t.fake.requests.filter(({ as }) => as === 'app')).toHaveLength(2);
});

/** Octokit waits for a token that is under five seconds old to become known, so this one is older. */
async function useOldToken(api) {
  const RealDate = Date;
  globalThis.Date = class extends RealDate {
    constructor(time = RealDate.now() - 10_000) {
      super(time);
    }
  };
  await api.info().finally(() => {
    globalThis.Date = RealDate;
  });
}

test('a revoked installation token fails once, as transient, and is replaced', async () => {
  await useOldToken(t.api);
  t.fake.revokeTokens();
  await expect(t.api.info()).rejects.toMatchObject({ transient: true });
  expect(await t.api.info()).toMatchObject({ name: 'acme/shop' });
});

test('a missing permission is named, and works as soon as it is granted', async () => {
  t.repo.installation.permissions.checks = 'read';
  const create = () => t.api.createCheck(t.repo.tip(), 'Check', CHECK);
  await expect(create()).rejects.toMatchObject({ kind: 'forbidden', message: expect.stringContaining('checks=write') });
  t.repo.installation.permissions.checks = 'write';
  expect(await create()).toBe(t.repo.checkRuns[0].id);
});

test('a repository is found again after the app is installed anew', async () => {
  const api = t.client.repository('acme/shop');
  await useOldToken(api);
  t.repo.installation.uninstall();
  t.fake.install('acme', { repositories: [t.repo] });
  await expect(api.info()).rejects.toMatchObject({ transient: true });
  expect(await api.info()).toMatchObject({ name: 'acme/shop' });
});

test('a missing installation never reads as a missing file, comment or permission', async () => {
  t.repo.installation.uninstall();
  for (const api of [t.api, t.client.repository('acme/shop')]) {
    for (const attempt of [() => api.defaultBranchFile('a'), () => api.canWrite('a'), () => api.deleteComment(1)]) {
      await expect(attempt()).rejects.toMatchObject({ kind: 'not-found', message: expect.stringContaining('install') });
    }
  }
});

test("an installation cannot read another's private repository", async () => {
  t.fake.createRepository('other/secret');
  const api = t.client.repository('other/secret', t.repo.installation.id);
  await expect(api.info()).rejects.toMatchObject({ kind: 'not-found' });
});

test('a key that belongs to another app is named as the cause', async () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const client = t.connect({
    auth: { appId: t.fake.app.id, privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }) },
  });
  for (const attempt of [
    () => client.app.identity(),
    () => client.repository('acme/shop', t.repo.installation.id).info(),
  ]) {
    await expect(attempt()).rejects.toMatchObject({
      kind: 'unauthorized',
      message: expect.stringContaining('private key'),
    });
  }
});

test('the app lists its installations and their repositories', async () => {
  t.fake.maxPageSize = 1;
  t.fake.createRepository('acme/docs');
  t.fake.install('other').suspend();
  const { app } = t.client;
  const { id, createdAt } = t.repo.installation;
  expect(await app.identity()).toMatchObject({ id: t.fake.app.id, slug: 'pr-agent', permissions: { checks: 'write' } });
  expect(await app.installations()).toMatchObject([
    { id, account: 'acme', createdAt, suspended: false },
    { account: 'other', suspended: true },
  ]);
  expect(await app.repositories(id)).toMatchObject([{ name: 'acme/shop' }, { name: 'acme/docs' }]);
});

test('only recent events that never got through are offered for redelivery, by their exact ids', async () => {
  t.fake.maxPageSize = 2;
  const receiver = createServer((request, response) => response.writeHead(Number(request.url.slice(1))).end());
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${receiver.address().port}`;
  const pull = t.repo.openPull();
  async function attempt(statuses, event = pull.emit('edited')) {
    for (const status of statuses) {
      const redelivery = t.fake.deliveries.some((earlier) => earlier.event === event);
      await t.fake.deliver(event, { url: `${address}/${status}`, redelivery });
    }
    return t.fake.deliveries.find((first) => first.event === event);
  }
  try {
    const old = await attempt([503]);
    t.fake.advanceClock(600);
    const since = t.fake.now(-300);
    await attempt([503], old.event);
    for (const statuses of [[200], [503, 202], [401, 202]]) await attempt(statuses);
    const lost = await attempt([400, 401, 500]);
    expect(Number(lost.id)).toBeGreaterThan(Number.MAX_SAFE_INTEGER);
    expect(await t.client.app.failedDeliveries(since)).toEqual([{ id: lost.id, guid: lost.event.guid, attempts: 2 }]);

    t.fake.webhookUrl = `${address}/200`;
    const arrival = once(receiver, 'request');
    await t.client.app.redeliver(lost.id);
    expect((await arrival)[0].headers['x-github-delivery']).toBe(lost.event.guid);
  } finally {
    receiver.close();
  }
});
