import { InputError, ServiceError } from '../../src/domain/errors.ts';
import { until } from '../support/until.js';
import { cleanUp, fakeServer, living, names, openService } from './support.js';

afterEach(cleanUp);

const TEXT = 'def total(): pass\n';
const at = (line, character) => ({ line, character });
const symbol = (start, end) => ({ name: 'total', kind: 12, range: { start, end } });

const FAULTS = [
  ['dies at the start', { atStart: 'die' }, 'exited', /ended unexpectedly \(status 7\)/],
  ['dies on a file', { fault: 'die' }, 'exited', /ended unexpectedly \(status 7\)/],
  ['dies within a message', { fault: 'half a message' }, 'exited', /ended unexpectedly/],
  ['prints a greeting', { fault: 'noise' }, 'bad-reply', /not LSP/],
  ['sends broken JSON', { fault: 'broken JSON' }, 'bad-reply', /not LSP/],
  ['answers with an error', { fault: 'error' }, 'bad-reply', /internal error/],
  ['answers with a string', { reply: 'symbols' }, 'bad-reply', /not a list/],
  ['gives a symbol no name', { reply: [{ kind: 12 }] }, 'bad-reply', /no name/],
  ['points outside the file', { reply: [symbol(at(0, 0), at(90, 0))] }, 'bad-reply', /outside the file/],
  ['turns a range round', { reply: [symbol(at(0, 9), at(0, 1))] }, 'bad-reply', /ends before it starts/],
  ['counts in an unknown encoding', { encoding: 'ebcdic' }, 'bad-reply', /encoding is unknown/],
  ['offers no document symbols', { capabilities: {} }, 'unsupported', /does not offer document symbols/],
];

describe.each(FAULTS)('a server that %s', (_, behaviour, kind, message) => {
  test('gives an explicit error, and is restarted for the next call', async () => {
    const fake = fakeServer(behaviour);
    const service = openService({ servers: { '.toy': fake.command } });
    const error = await service.read('a.toy', TEXT).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ServiceError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain('\n');
    expect(service.faults[0]).toBe(kind);
    await until(() => living(fake.pids()).length === 0);
    fake.behave({});
    expect(await service.read('a.toy', TEXT)).toMatchObject({ source: 'lsp', symbols: [{ name: 'total' }] });
  });
});

test.each([FAULTS[1], FAULTS[3], FAULTS[11]])(
  'the outline server stands in for one that %s, with a warning',
  async (_, behaviour, kind, message) => {
    const service = openService({ servers: { python: fakeServer(behaviour).command } });
    expect(names(await service.read('a.py', TEXT))).toEqual(['total']);
    expect(service.faults).toEqual([kind]);
    expect(service.warnings).toEqual([expect.stringMatching(message)]);
    expect(service.warnings[0]).toContain('Using the outline server instead');
  },
);

test.each([{ atStart: 'hang' }, { fault: 'hang' }, { fault: 'spin' }])(
  'a server with %j times out and is ended',
  async (behaviour) => {
    const fake = fakeServer(behaviour);
    const service = openService({ servers: { '.toy': fake.command }, timeoutSeconds: 1 });
    await expect(service.read('a.toy', TEXT)).rejects.toThrow('gave no answer in 1 s');
    await until(() => living(fake.pids()).length === 0);
    expect(service.cacheStats().entries).toBe(0);
  },
);

test('a server that is not installed is named, and the outline server stands in', async () => {
  const service = openService({ servers: { typescript: ['no-such-server'] } });
  const outline = await service.read('a.ts', "class Cart { add() {} }\nit('adds', () => {});\n");
  expect(outline.symbols).toMatchObject([{ name: 'Cart', children: [{ name: 'add' }] }, { name: 'adds' }]);
  expect(service.warnings[0]).toMatch(/no-such-server could not start \(ENOENT\)\. Install it/);
});

test("what the outline server said in a server's place is not kept as that server's answer", async () => {
  const fake = fakeServer({ fault: 'die' });
  const service = openService({ servers: { python: fake.command } });
  await service.read('a.py', TEXT);
  fake.behave({});
  expect((await service.read('a.py', TEXT)).source).toBe('lsp');
  expect(fake.events('read')).toHaveLength(2);
});

test.each([null, []])('the answer %j is never cached as "no symbols"', async (reply) => {
  const fake = fakeServer({ reply });
  const service = openService({ servers: { '.toy': fake.command } });
  expect(names(await service.read('a.toy', TEXT))).toEqual([]);
  fake.behave({});
  expect(names(await service.read('a.toy', TEXT))).toEqual(['total']);
});

test('a server that is killed while idle is replaced', async () => {
  const fake = fakeServer();
  const service = openService({ servers: { '.toy': fake.command } });
  await service.read('a.toy', TEXT);
  process.kill(fake.pids()[0], 'SIGKILL');
  expect(names(await service.read('a.toy', 'def other'))).toEqual(['other']);
});

describe('the circuit breaker', () => {
  async function failing(times) {
    const clock = { now: 1_000_000 };
    const fake = fakeServer({ fault: 'error' });
    const service = openService({ servers: { '.toy': fake.command }, now: () => clock.now });
    const call = () => service.read('a.toy', TEXT, { useCache: false });
    for (let count = 0; count < times; count++) await expect(call()).rejects.toThrow('bad reply');
    return { clock, fake, service, call };
  }

  test('opens after five failures, and tries once each minute until the server is well', async () => {
    const { clock, fake, service, call } = await failing(5);
    clock.now += 59_999;
    await expect(call()).rejects.toThrow('keeps failing');
    expect(fake.pids()).toHaveLength(5);
    expect(names(await service.read('a.py', TEXT))).toEqual(['total']);

    clock.now += 1;
    await Promise.allSettled([call(), call(), call()]);
    expect(fake.pids()).toHaveLength(6);

    fake.behave({});
    await expect(call()).rejects.toThrow('keeps failing');
    clock.now += 60_000;
    await call();
    expect((await Promise.all([call(), call()])).map(names)).toEqual([['total'], ['total']]);
  });

  test('counts only failures in a row', async () => {
    const { fake, call } = await failing(4);
    fake.behave({});
    await call();
    fake.behave({ fault: 'error' });
    await expect(call()).rejects.toThrow('bad reply');
    await expect(call()).rejects.toThrow('bad reply');
  });
});

test('a probe names the server of each language, and the fault of one that fails', async () => {
  const probes = await openService({ servers: { python: ['no-such-server'] } }).probe();
  expect(probes).toContainEqual({ language: 'typescript', server: 'outline', error: null });
  expect(probes).toContainEqual({ language: 'go', server: 'outline', error: null });
  expect(probes.filter(({ error }) => error)).toEqual([
    { language: 'python', server: 'no-such-server', error: expect.stringContaining('could not start') },
  ]);
});

test.each([
  [{ python: [] }, 'symbols.servers.python is empty'],
  [{ '../x': ['server'] }, 'Use a language or an extension'],
])('the servers %j are refused', (servers, message) => {
  expect(() => openService({ servers })).toThrow(InputError);
  expect(() => openService({ servers })).toThrow(message);
});
