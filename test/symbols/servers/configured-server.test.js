import { flatten } from '../../../src/symbols/tree.ts';
import { ensureGopls, PYRIGHT } from '../../support/language-servers.js';
import { sampleOf } from '../samples.js';
import { cleanUp, fakeServer, openService, sketch, textAt } from '../support.js';

afterEach(cleanUp);

describe.each([
  ['pyright', 'python', 'cart.py', () => PYRIGHT],
  ['gopls', 'go', 'cart.go', ensureGopls],
])('the real %s', (_, language, path, install) => {
  const { text, tree, docs, probe } = sampleOf(path);
  let command;
  beforeAll(() => {
    command = install();
  }, 900_000);

  test('gives whole trees with docstrings and UTF-16 positions, and syntax errors are marked', async () => {
    const service = openService({ servers: { [language]: command }, timeoutSeconds: 100 });
    const outline = await service.read(path, text);
    const byName = Object.fromEntries(flatten(outline.symbols).map((symbol) => [symbol.name, symbol]));
    expect(sketch(outline.symbols)).toEqual(tree);
    expect(byName.Cart.docstring).toBe(docs.Cart);
    expect(textAt(text, byName[probe[0]].selection_range)).toBe(probe[0]);
    expect(await service.read(path, text)).toEqual({ ...outline, source: 'cache' });
    expect((await service.read(path, `${text}\n) ] =`)).incomplete).toBe(true);
    expect(service.faults).toEqual([]);
  });

  test('answers by itself for an extension that the outline server does not know', async () => {
    // The server sees only `document` and the usual extension, so the extension has to be its own.
    const extension = path.slice(path.indexOf('.'));
    const service = openService({ servers: { [extension]: command }, timeoutSeconds: 100 });
    const symbols = flatten((await service.read(path, text)).symbols);
    const found = symbols.find(({ name }) => name === probe[0]);
    expect(textAt(text, found.selection_range)).toBe(probe[0]);
    expect(symbols.map(({ name }) => name)).toEqual(expect.arrayContaining(['Cart', 'count']));
    expect(symbols.map(({ name }) => name)).not.toContain('local');
  });
});

const TEXT = '# Sums up 🛒.\ndef total(cart)\n"🛒é" def größe(unit)\n';

test.each([
  { encoding: 'utf-8' },
  { encoding: 'utf-32' },
  { encoding: 'utf-16' },
  { flat: true },
  { flat: true, encoding: 'utf-8' },
])('a server with %j gives UTF-16 positions, signatures and docstrings', async (behaviour) => {
  const service = openService({ servers: { '.toy': fakeServer(behaviour).command } });
  const { language, symbols } = await service.read('a.toy', TEXT);
  expect(language).toBe('toy');
  expect(symbols).toMatchObject([
    { name: 'total', kind: 'function', detail: 'def total(cart)', docstring: 'Sums up 🛒.' },
    { name: 'größe', detail: 'def größe(unit)', docstring: null },
  ]);
  expect(symbols.map(({ selection_range }) => textAt(TEXT, selection_range))).toEqual(['total', 'größe']);
  expect(textAt(TEXT, symbols[1].range)).toBe('def größe(unit)');
});

test('a flat reply that omits definitions is completed and nested by the outline', async () => {
  const service = openService({ servers: { python: fakeServer({ flat: true }).command } });
  const { symbols } = await service.read('a.py', 'class Cart:\n    def add(self):\n        def inner(): pass\n');
  expect(sketch(symbols)).toEqual(['class Cart', '  function add', '    function inner']);
});

test("each of a server's own requests is answered, and its edits are refused", async () => {
  const fake = fakeServer({
    asks: [
      ['workspace/configuration', { items: [{}, {}] }],
      ['client/registerCapability', { registrations: [] }],
      ['workspace/applyEdit', { edit: {} }],
      ['vendor/unknown', {}],
    ],
  });
  await openService({ servers: { '.toy': fake.command } }).read('a.toy', TEXT);
  expect(fake.events('answer').map(({ answer }) => answer)).toEqual([
    [{}, {}],
    null,
    { applied: false },
    { code: -32601 },
  ]);
});

test("a server sees an empty folder, a bare environment and not the file's name", async () => {
  const fake = fakeServer();
  await openService({ servers: { '.toy': fake.command } }).read('secret/setup.toy', TEXT);
  const [{ env, files }] = fake.events('start');
  expect(files).toEqual([]);
  // macOS adds a variable of its own to every process.
  const given = Object.keys(env).filter((name) => !name.startsWith('__CF_'));
  expect(given.sort()).toEqual(['GOPROXY', 'GOTOOLCHAIN', 'HOME', 'PATH', 'TMPDIR']);
  expect(env.HOME).not.toBe(process.env.HOME);
  expect(fake.events('read')[0].uri).toMatch(/\/workspace\/document\.toy$/);
});
