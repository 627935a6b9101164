import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { ServerPool } from '../../src/symbols/pool.ts';
import { outlineServer } from '../../src/symbols/servers/outline-server.ts';
import { until } from '../support/until.js';
import { cleanUp, descendantsOf, fakeServer, living, names, openService } from './support.js';

afterEach(cleanUp);

function setUp(options, behaviour) {
  const fake = fakeServer(behaviour);
  const service = openService({ servers: { '.toy': fake.command }, timeoutSeconds: 100, ...options });
  const call = (repository, text = `def ${repository}`) => service.read('a.toy', text, { repository, useCache: false });
  return { fake, service, call };
}

test.each([
  ['repository', [['def a', 'def a'], ['def b']]],
  ['request', [['def a'], ['def b'], ['def a']]],
  ['none', [['def a', 'def b', 'def a']]],
])('with isolation %s, the servers see %j', async (isolation, seen) => {
  const { fake, call } = setUp({ isolation });
  for (const repository of ['a', 'b', 'a']) await call(repository);
  const textsOf = (pid) => fake.events('read').flatMap((read) => (read.pid === pid ? read.text : []));
  expect(fake.pids().map(textsOf)).toEqual(seen);
});

test('with isolation request, no server stays after its file', async () => {
  const { fake, call } = setUp({ isolation: 'request' });
  await Promise.all(['a', 'b', 'c'].map((repository) => call(repository)));
  await until(() => living(fake.pids()).length === 0);
  expect(fake.pids()).toHaveLength(3);
});

test('many calls at once share a bounded pool, and each gets its own answer', async () => {
  const { fake, call } = setUp({ poolSize: 2 }, { hold: true });
  const wanted = Array.from({ length: 300 }, (_, index) => 'f'.repeat(index + 1));
  const outlines = Promise.all(wanted.map((name) => call('a', `def ${name}`)));
  await until(() => fake.events('read').length === 2);
  fake.behave({});
  expect((await outlines).flatMap(names)).toEqual(wanted);
  expect(fake.pids()).toHaveLength(2);
});

test('however many repositories there are, only the last four keep a server', async () => {
  const { fake, call } = setUp();
  await Promise.all([...'abcdefgh'].map((repository) => call(repository)));
  await until(() => living(fake.pids()).length <= 4);
  await call('h');
  expect(fake.pids()).toHaveLength(8);
});

test('a stuck server blocks neither its own language nor another', async () => {
  const { fake, service, call } = setUp();
  const stuck = call('a', 'def stuck').catch((error) => error);
  await until(() => fake.events('read').length === 1);
  expect(names(await call('a'))).toEqual(['a']);
  expect(names(await service.read('a.py', 'def total(): pass'))).toEqual(['total']);
  await service.close();
  expect((await stuck).message).toContain('was shut down');
});

test('stuck servers that fill the whole pool do not block another language', async () => {
  const fake = fakeServer();
  const service = openService({ servers: { '.toy': fake.command, '.yot': fake.command }, timeoutSeconds: 100 });
  const paths = ['a.toy', 'b.toy', 'c.toy', 'a.yot', 'b.yot'];
  const stuck = Promise.allSettled(paths.map((path) => service.read(path, 'stuck', { useCache: false })));
  await until(() => fake.events('read').length === 4);
  expect(names(await service.read('a.py', 'def total(): pass'))).toEqual(['total']);
  await service.close();
  expect((await stuck).map(({ reason }) => reason.fault)).toEqual(paths.map(() => 'closed'));
});

test('an idle server is asked to shut down, and the next call starts another', async () => {
  const { fake, call } = setUp({ idleSeconds: 0.05 });
  await call('a');
  await until(() => living(fake.pids()).length === 0);
  expect(fake.events('shutdown')).toHaveLength(1);
  expect(names(await call('a'))).toEqual(['a']);
});

test('a warmed server starts before the first call, and serves it', async () => {
  const { fake, service, call } = setUp();
  service.warm('a', ['a.toy', 'b.toy', 'notes.txt']);
  await until(() => fake.pids().length === 1);
  await call('a');
  expect(fake.pids()).toHaveLength(1);
});

test('the outline server reads a file while it is still loading the grammars that it was warmed for', async () => {
  const service = openService();
  service.warm('shop', ['a.py', 'a.ts', 'a.md']);
  expect(names(await service.read('a.py', 'def total(): pass\n'))).toEqual(['total']);
  expect(service.faults).toEqual([]);
});

test('closing ends a server that ignores it, its own children and its folder', async () => {
  const { fake, service, call } = setUp({}, { stubborn: true });
  await call('a');
  await service.close();
  const [{ pid, folder }] = fake.events('start');
  await until(() => living([pid, fake.events('helper')[0].pid]).length === 0);
  expect(existsSync(folder)).toBe(false);
  await expect(call('a')).rejects.toThrow('was shut down');
});

describe('small files that wait in one outline server', () => {
  const wanted = Array.from({ length: 20 }, (_, index) => `f${index}`);
  const readAll = (service) =>
    Promise.all(
      wanted.map((name, index) =>
        index % 2 ? service.read('a.py', `def ${name}(): pass`) : service.read('a.ts', `function ${name}() {}`),
      ),
    );

  async function frozenServer(options) {
    const before = descendantsOf(process.pid);
    const service = openService(options);
    await service.read('a.py', 'def first(): pass');
    const started = living(descendantsOf(process.pid)).filter((pid) => !before.includes(pid));
    for (const pid of started) process.kill(pid, 'SIGSTOP');
    return { service, started };
  }

  test('each get their own answer', async () => {
    expect((await readAll(openService())).flatMap(names)).toEqual(wanted);
  });

  test('are read by another if it dies', async () => {
    const { service, started } = await frozenServer();
    const outlines = readAll(service);
    await setImmediate();
    for (const pid of started) process.kill(pid, 'SIGKILL');
    expect((await outlines).flatMap(names)).toEqual(wanted);
    expect(service.faults).toEqual([]);
  });

  test('do not wait for the time-out if it hangs', async () => {
    const { service, started } = await frozenServer({ timeoutSeconds: 1000 });
    expect((await readAll(service)).flatMap(names)).toEqual(wanted);
    await until(() => living(started).length === 0);
  });
});

test('large changes that keep every server fed still give another repository its turn', async () => {
  const pool = new ServerPool({ isolation: 'repository', poolSize: 1, timeoutSeconds: 100, idleSeconds: 100 });
  const served = [];
  const call = (repository) =>
    pool.use(
      { spec: outlineServer, language: repository, repository },
      () => setImmediate(served.push(repository)),
      true,
    );
  const large = [...'abcd'].flatMap((repository) => Array.from({ length: 500 }, () => call(repository)));
  await Promise.all([...large, call('small')]);
  await pool.close();
  expect(served.indexOf('small')).toBeLessThan(600);
});
