import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { SymbolCache } from '../../../src/symbols/cache/symbol-cache.ts';
import { temporaryFolder } from '../../support/git-repository.js';
import { until } from '../../support/until.js';
import { sampleOf } from '../samples.js';
import { cleanUp, fakeServer, names, openService } from '../support.js';

afterEach(cleanUp);

const { path, text } = sampleOf('cart.py');
const fileOf = (dataDir) => join(dataDir, 'symbols-v1.db');
const sourceOf = async (service, ...request) => (await service.read(path, ...request)).source;

test('a hit equals the first answer, under another name and after a restart', async () => {
  const first = openService();
  const outline = await first.read(path, `${text}\n) =`);
  expect(outline).toMatchObject({ source: 'lsp', incomplete: true });
  await first.close();
  const second = openService({ dataDir: first.dataDir });
  expect(await second.read('moved/other.py', `${text}\n) =`)).toEqual({ ...outline, source: 'cache' });
});

test('an entry reaches another process while the first is still running', async () => {
  const first = openService();
  await first.read(path, text);
  const second = openService({ dataDir: first.dataDir });
  await until(() => second.cacheStats().entries === 1);
  expect(await sourceOf(second, text)).toBe('cache');
});

test('two files with the same text share no syntax node, since a node stands for its place', async () => {
  const service = openService();
  const [first, second] = [await service.read('a/cart.py', text), await service.read('b/cart.py', text)];
  expect(second.facts).toEqual(first.facts);
  expect(second.facts[0]).not.toBe(first.facts[0]);
});

test('the same text in another language is another entry', async () => {
  const service = openService();
  expect(names(await service.read('a.md', '# Cart\n'))).toEqual(['Cart']);
  expect(names(await service.read('a.py', '# Cart\n'))).toEqual([]);
});

test('a call without the cache neither reads nor writes it', async () => {
  const service = openService();
  await service.read(path, text, { useCache: false });
  expect(await sourceOf(service, text)).toBe('lsp');
  expect(await sourceOf(service, text, { useCache: false })).toBe('lsp');
  expect(await sourceOf(service, text)).toBe('cache');
});

test.each([
  ['repository', 'lsp'],
  ['none', 'cache'],
])('with isolation %s, the same text in another repository comes from the %s', async (isolation, source) => {
  const service = openService({ isolation });
  await service.read(path, text);
  expect(await sourceOf(service, text, { repository: 'other' })).toBe(source);
});

test('an entry lapses with its TTL', async () => {
  let now = 1_000_000;
  const service = openService({ cacheTtlSeconds: 60, now: () => now });
  await service.read(path, text);
  now += 59_999;
  expect(await sourceOf(service, text)).toBe('cache');
  now += 1;
  expect(await sourceOf(service, text)).toBe('lsp');
});

test('a new version of the server does not get the answers of the old', async () => {
  const fake = fakeServer({ version: '1' });
  const options = { dataDir: temporaryFolder(), servers: { '.toy': fake.command } };
  const afterRestart = async () => {
    const service = openService(options);
    return (await service.read('a.toy', 'def total').finally(service.close)).source;
  };
  expect([await afterRestart(), await afterRestart()]).toEqual(['lsp', 'cache']);
  fake.behave({ version: '2' });
  expect(await afterRestart()).toBe('lsp');
});

test('the database is in WAL mode, and lists each symbol with its parent, depth and path', async () => {
  const service = openService();
  await service.read(path, 'class Cart:\n  def add(self):\n    def inner(): pass\ndef total(): pass\n');
  await service.close();
  const database = new Database(fileOf(service.dataDir));
  const rows = (sql) => JSON.parse(JSON.stringify(database.prepare(sql).raw().all()));
  expect(rows('PRAGMA journal_mode')).toEqual([['wal']]);
  expect(rows('SELECT ordinal, parent, depth, path FROM symbols')).toEqual([
    [0, null, 0, 'Cart'],
    [1, 0, 1, 'Cart.add'],
    [2, 1, 2, 'Cart.add.inner'],
    [3, null, 0, 'total'],
  ]);
  database.close();
});

test('the size cap holds, and the oldest entries go first', async () => {
  const service = openService();
  const { symbols } = await service.read(path, text.repeat(20));
  let now = 1;
  const dataDir = temporaryFolder();
  const cache = new SymbolCache({
    dataDir,
    cacheTtlSeconds: 1e6,
    cacheMaxMegabytes: 1,
    log: console,
    now: () => now++,
  });
  for (let index = 0; index < 400; index++) {
    cache.put(`key ${index}`, { incomplete: false, symbols });
    expect(cache.stats().bytes).toBeLessThanOrEqual(2 ** 20);
  }
  expect([cache.get('key 0'), cache.get('key 399')]).toEqual([null, { incomplete: false, symbols }]);
  expect(cache.stats().entries).toBeGreaterThan(40);
  cache.close();
  expect(statSync(fileOf(dataDir)).size).toBeLessThan(1.5 * 2 ** 20);
});

test('a cache without the column for comments is kept, and gains it', async () => {
  const first = openService();
  await first.read(path, text);
  await first.close();
  const database = new Database(fileOf(first.dataDir));
  database.exec('ALTER TABLE outlines DROP COLUMN syntax');
  database.close();
  const service = openService({ dataDir: first.dataDir });
  await service.read(path, '# A note.\n');
  expect(await service.read(path, '# A note.\n')).toMatchObject({ source: 'cache', comments: [{ end: { line: 0 } }] });
  expect([service.cacheStats().entries, service.warnings]).toEqual([2, []]);
});

const edit = (file, change) => writeFileSync(file, change(readFileSync(file, 'latin1')), 'latin1');

test.each([
  ['overwritten', (file) => edit(file, () => 'not a database '.repeat(500))],
  ['cut short', (file) => truncateSync(file, 5000)],
  ['wiped after its first page', (file) => edit(file, (bytes) => bytes.slice(0, 4096).padEnd(bytes.length, 'x'))],
  ['changed by one letter', (file) => edit(file, (bytes) => bytes.replaceAll('inner', 'Inner'))],
])('a cache that was %s is rebuilt', async (_, damage) => {
  const first = openService();
  const outline = await first.read(path, text);
  await first.close();
  const dataDir = temporaryFolder();
  const database = new Database(fileOf(first.dataDir));
  database.exec(`VACUUM INTO '${fileOf(dataDir)}'`);
  database.close();
  damage(fileOf(dataDir));

  const service = openService({ dataDir });
  expect(await service.read(path, text)).toEqual(outline);
  expect(await service.read(path, text)).toEqual({ ...outline, source: 'cache' });
  expect(service.warnings).toEqual(['The symbol cache is damaged, and is being rebuilt.']);
});

test('a data folder that cannot be made costs one warning and no answer', async () => {
  const file = join(temporaryFolder(), 'file');
  writeFileSync(file, '');
  const service = openService({ dataDir: join(file, 'data'), now: () => 1 });
  expect([await sourceOf(service, text), await sourceOf(service, text)]).toEqual(['lsp', 'lsp']);
  expect(service.warnings).toEqual([expect.stringContaining('cannot be used for now')]);
});
