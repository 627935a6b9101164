import { ServiceError } from '../../../src/domain/errors.ts';
import { createSymbolService } from '../../../src/symbols/service.ts';
import { changeOf } from '../../adapters/git/support.js';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';

let symbols;
beforeAll(() => {
  symbols = createSymbolService({ dataDir: temporaryFolder(), isolation: 'none' });
});
afterAll(async () => {
  await symbols.close();
  removeRepositories();
});

async function symbolsOf(before, after) {
  const change = await changeOf(before, after, { symbols });
  expect(change.degraded).toBe(false);
  return change.files.flatMap((file) => file.symbols.map((symbol) => ({ path: file.path, ...symbol })));
}

const summary = (found) =>
  found.map(({ path, name, change, from }) => `${change} ${path}:${name}${from ? ` < ${from.path}:${from.name}` : ''}`);

const CART = `export class Cart {
  total() {
    const sum = this.items.length;
    return sum;
  }

  clear() {
    this.items = [];
  }
}
`;
const TAX = 'def tax(price):\n    rate = lookup(price)\n    log(rate)\n    return price * rate\n';
const SHIP = 'def ship(order):\n    label = print_label(order)\n    pack(order)\n    notify(order)\n    return label\n';

test('changed lines go to the innermost symbol, and those outside any stand alone', async () => {
  const after = `import { log } from './log';\n\n${CART}`
    .replace('items.length', 'items.size')
    .replace('clear() {\n    this.items = [];', 'add(item) {\n    log(item);');
  expect(await symbolsOf({ 'cart.ts': CART }, { 'cart.ts': after })).toMatchObject([
    { name: null, change: 'added', side: 'head', startLine: 1, added: [1, 2] },
    { name: 'Cart.total', kind: 'method', change: 'modified', startLine: 4, endLine: 7, added: [5], removed: [3] },
    { name: 'Cart.add', change: 'added', role: 'code', added: [9, 10], removed: [] },
    { name: 'Cart.clear', change: 'removed', side: 'base', startLine: 7, endLine: 9, removed: [7, 8] },
  ]);
});

test('a symbol that only lost a line is modified, and a deleted file loses its symbols', async () => {
  const after = { 'a.py': TAX.replace('    log(rate)\n', ''), 'b.py': null };
  expect(await symbolsOf({ 'a.py': TAX, 'b.py': SHIP }, after)).toMatchObject([
    { name: 'tax', change: 'modified', side: 'head', added: [], removed: [3] },
    { name: 'ship', change: 'removed', side: 'base', removed: [1, 2, 3, 4, 5] },
  ]);
});

test('a renamed class keeps its methods, and a renamed function its past', async () => {
  const found = await symbolsOf(
    { 'a.py': TAX, 'cart.ts': CART },
    { 'a.py': TAX.replace('tax', 'vat'), 'cart.ts': CART.replace('Cart', 'Basket') },
  );
  expect(summary(found)).toEqual(['renamed a.py:vat < a.py:tax', 'renamed cart.ts:Basket < cart.ts:Cart']);
});

test('a symbol that went to another file is moved, or modified if it was edited on the way', async () => {
  const rest = 'def stay():\n    pass\n'.repeat(20);
  const found = await symbolsOf(
    { 'a.py': TAX + SHIP + rest },
    { 'a.py': rest, 'b.py': TAX, 'c.py': SHIP.replace('notify', 'mail') },
  );
  expect(summary(found)).toEqual(['moved b.py:tax < a.py:tax', 'modified c.py:ship < a.py:ship']);
});

test('a symbol that changed places in its file is moved', async () => {
  expect(summary(await symbolsOf({ 'a.py': TAX + SHIP }, { 'a.py': SHIP + TAX }))).toEqual([
    'moved a.py:tax < a.py:tax',
  ]);
});

test('a line that left its block in Python is a modification, not a move', async () => {
  const before = 'def f(a):\n    if a:\n        g()\n        h()\n';
  const found = await symbolsOf({ 'a.py': before }, { 'a.py': before.replace('        h', '    h') });
  expect(summary(found)).toEqual(['modified a.py:f']);
});

test('of two symbols with one name, only the new one is added', async () => {
  const getter = 'class A:\n    @property\n    def size(self):\n        return self._size\n';
  const setter = '\n    @size.setter\n    def size(self, value):\n        self._size = value\n';
  expect(await symbolsOf({ 'a.py': getter }, { 'a.py': getter + setter })).toMatchObject([
    { name: 'A.size', change: 'added', endLine: 8 },
  ]);
});

test('a test inside a source file has the role of a test', async () => {
  const source = "export function add() {\n  return 1;\n}\nit('adds up', () => {\n  add();\n});\n";
  expect(await symbolsOf({ keep: '' }, { 'add.ts': source })).toMatchObject([
    { name: 'add', role: 'code' },
    { name: 'adds up', role: 'test' },
  ]);
});

test('a file that no server reads has one entry for each run of lines', async () => {
  expect(await symbolsOf({ 'a.txt': 'a\nb\nc\nd\n' }, { 'a.txt': 'A\nb\nd\n' })).toMatchObject([
    { name: null, role: 'docs', change: 'modified', side: 'head', added: [1], removed: [1] },
    { name: null, change: 'removed', side: 'base', startLine: 3, endLine: 3 },
  ]);
});

test('when a server fails on either version, the lines remain and the change is degraded', async () => {
  const outline = (request) =>
    request.text === TAX
      ? Promise.reject(new ServiceError('symbols', 'unavailable', 'Down.'))
      : symbols.outline(request);
  const change = await changeOf({ 'a.py': TAX }, { 'a.py': TAX + SHIP }, { symbols: { ...symbols, outline } });
  expect(change).toMatchObject({ degraded: true, files: [{ symbols: [{ name: null, added: [5, 6, 7, 8, 9] }] }] });
});

test('a changed setting goes to the innermost section around it', async () => {
  const before = 'name: CI\njobs:\n  test:\n    timeout: 5\n    os: linux\n  lint:\n    os: linux\n';
  const found = await symbolsOf({ 'ci.yml': before }, { 'ci.yml': before.replace('CI', 'Checks').replace('5', '9') });
  expect(summary(found)).toEqual(['modified ci.yml:name', 'modified ci.yml:jobs.test']);
});

test('a huge data file is not outlined, and its changed lines still count', async () => {
  const before = JSON.stringify(Object.fromEntries(Array.from({ length: 9000 }, (_, n) => [`key${n}`, n])), null, 2);
  const found = await symbolsOf({ 'en.json': before }, { 'en.json': before.replace('"key7": 7', '"key7": 8') });
  expect(found).toMatchObject([{ name: null, change: 'modified', added: [9] }]);
});
