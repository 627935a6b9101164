import fc from 'fast-check';
import { LANGUAGES } from '../../src/symbols/languages/index.ts';
import { MAX_DEPTH } from '../../src/symbols/limits.ts';
import { rangeContains } from '../../src/symbols/positions.ts';
import { flatten } from '../../src/symbols/tree.ts';
import { SAMPLES } from './samples.js';
import { cleanUp, names, openService, sketch, textAt } from './support.js';

const service = openService();
const read = (path, text) => service.read(path, text, { useCache: false });
const find = ({ symbols }, wanted) => flatten(symbols).find(({ name }) => name === wanted);

afterAll(cleanUp);
// The fallback must not hide a server that failed.
afterEach(() => expect(service.warnings.splice(0)).toEqual([]));

function expectWellFormed(symbols, text, outer) {
  const lines = text.split('\n');
  for (const { name, range, selection_range, children } of symbols) {
    expect(name).not.toBe('');
    expect([name, rangeContains(range, selection_range), !outer || rangeContains(outer, range)]).toEqual([
      name,
      true,
      true,
    ]);
    expect(range.end.character).toBeLessThanOrEqual(lines[range.end.line].length);
    expectWellFormed(children, text, range);
  }
}

test('every built-in language has a sample', () => {
  expect(new Set(SAMPLES.map(({ language }) => language))).toEqual(new Set(LANGUAGES.map(({ name }) => name)));
});

describe.each(SAMPLES)(
  '$path',
  ({ path, language, text, tree, docs, probe: [name, detail, whole, written = name] }) => {
    test('nests its declarations, leaves out locals, and names tests by their titles', async () => {
      const outline = await read(path, text);
      expect(outline).toMatchObject({ language, source: 'lsp', incomplete: false });
      expect(sketch(outline.symbols)).toEqual(tree);
    });

    test('gives docstrings without their markers', async () => {
      const outline = await read(path, text);
      for (const [owner, docstring] of Object.entries(docs)) expect(find(outline, owner).docstring).toBe(docstring);
    });

    test('gives the signature, and counts positions in UTF-16 units', async () => {
      const symbol = find(await read(path, text), name);
      expect(symbol.detail).toBe(detail);
      expect(textAt(text, symbol.selection_range)).toBe(written);
      expect(textAt(text, symbol.range)).toBe(whole);
    });

    test('reads the same with a byte order mark and Windows line ends', async () => {
      expect(await read(path, `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(await read(path, text));
    });

    test('has no symbols when empty', async () => {
      expect(await read(path, '')).toMatchObject({ symbols: [], incomplete: false });
    });

    test('gives a well-formed tree however the text is damaged', async () => {
      const noise = fc.constantFrom(
        '',
        '{',
        '}',
        '(',
        ')',
        '"',
        "'",
        '`',
        '/*',
        '\n',
        '\r',
        '\0',
        '🛒',
        '\u2028',
        '#',
        '<',
      );
      const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(12), noise), { minLength: 1, maxLength: 4 });
      const property = fc.asyncProperty(edits, async (list) => {
        const damaged = list.reduce((now, [at, cut, added]) => now.slice(0, at) + added + now.slice(at + cut), text);
        expectWellFormed((await read(path, damaged)).symbols, damaged);
        expect(service.warnings.splice(0)).toEqual([]);
      });
      await fc.assert(property, { seed: 6, numRuns: 40 });
    });
  },
);

test.each(SAMPLES.filter(({ language }) => language !== 'markdown'))(
  'a syntax error in $path gives what can be read, marked as incomplete',
  async ({ path, text, tree, error = ') ] = = ( "' }) => {
    const outline = await read(path, `${text}\n${error}`);
    expect(outline.incomplete).toBe(true);
    expect(sketch(outline.symbols)).toEqual(expect.arrayContaining(tree));
  },
);

test('a type error or an unknown import is no syntax error', async () => {
  const text = "import { tax } from 'nowhere';\nexport const rate: number = 'high';\n";
  expect(await read('tax.ts', text)).toMatchObject({ incomplete: false, symbols: [{ name: 'rate' }] });
});

test("Go's `new` takes a value or a type, and may be a name or part of a title", async () => {
  const text = `package shop
var a, b, c, d = new("text"), new(f(1)), new([]int), new(*struct{})
func new(n int) {}
func (c Cart) new() {}
func TestNew(t *testing.T) { t.Run("new(1) works", func(t *testing.T) {}) }
`;
  const { incomplete, symbols } = await read('a.go', text);
  expect(incomplete).toBe(false);
  expect(sketch(symbols.slice(4))).toEqual([
    'function new',
    'method Cart.new',
    'function TestNew',
    '  function new(1) works',
  ]);
});

test("half a surrogate pair does not bring the previous file's symbols", async () => {
  await read('a.ts', 'function before() {}\n');
  expect(names(await read('b.ts', "function after() { return '\uD83D'; }\n"))).toEqual(['after']);
});

test('only a line feed ends a line, as in git', async () => {
  const { symbols } = await read('a.ts', "const a = '\u2028';\r/* */ function b() {}\nfunction c() {}\n");
  expect(symbols.map(({ range }) => range.start.line)).toEqual([0, 0, 1]);
});

test.each([
  ['deep.rs', 'mod a {', '}'],
  ['deep.ts', 'function a() {', '}'],
])('nesting in %s is cut off at a fixed depth', async (path, open, close) => {
  const { symbols } = await read(path, open.repeat(200) + close.repeat(200));
  expect(flatten(symbols)).toHaveLength(MAX_DEPTH);
});

test('a file of thousands of functions keeps them all', async () => {
  const wanted = Array.from({ length: 5000 }, (_, index) => `f${index}`);
  expect(names(await read('many.py', wanted.map((name) => `def ${name}(): pass\n`).join('')))).toEqual(wanted);
});

test('a function below a huge run of comments is found', async () => {
  expect(names(await read('a.rs', `${'// note\n'.repeat(100_000)}fn total() {}\n`))).toEqual(['total']);
});

test('a header is Objective-C where its text says so, and otherwise C++', async () => {
  const headers = ['@interface Cart\n@end\n', 'class Cart {};\n'];
  expect(await Promise.all(headers.map((text) => read('Cart.h', text)))).toMatchObject([
    { language: 'objective-c', incomplete: false, symbols: [{ name: 'Cart' }] },
    { language: 'cpp', incomplete: false, symbols: [{ name: 'Cart' }] },
  ]);
});

test('a string that one file leaves open does not reach into the next', async () => {
  await read('a.swift', 'let a = #"open\n');
  expect((await read('b.swift', 'if #available(iOS 14, *) { start() }\n')).incomplete).toBe(false);
});

test('a language is known by its extension in any case, or by a whole file name', () => {
  const paths = ['a/B.PY', 'x.d.ts', 'x.mjs', 'Rakefile', 'x.hpp', 'x.txt', 'py', 'x.py/readme'];
  expect(paths.map(service.languageOf)).toEqual([
    'python',
    'typescript',
    'javascript',
    'ruby',
    'cpp',
    null,
    null,
    null,
  ]);
});
