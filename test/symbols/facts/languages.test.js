import fc from 'fast-check';
import { cleanUp, fakeServer, openService } from '../support.js';
import { MORE_SAMPLES } from './samples.js';
import { print } from './support.js';

const service = openService();
afterAll(cleanUp);

const factsOf = async (path, text) => (await service.read(path, text)).facts;
const printed = async (path, text) => (await factsOf(path, text)).map(print).join('; ');

const SAMPLES = [
  [
    'a.ts',
    "import a, { b as c } from './m'; export * from 'q';",
    'import default as a, b as c from ./m; export * from q',
  ],
  ['a.ts', 'export const LIFE = 30 * 24 * 3_600;', 'export const LIFE = ((30 * 24) * 3600)'],
  [
    'a.ts',
    "class A extends B { @Get('/') private m(x = 1) { throw new E(`no $\u007bx}`) } }",
    'class A(B) { @Get("/") private fn m(x = 1) { throw E("no {}"%(x)) } }',
  ],
  ['a.ts', 'const late = (b) => b?.at! !== -1;', 'const late = fn late(b) { return (b.at != -1) }'],
  ['a.js', 'if (!a) return; else send({ id, n: 1 });', 'if !a { return } else { send([id: id, n: 1]) }'],
  ['a.js', 'handlers[kind](1);', 'handlers[kind] -> handlers[](1)'],
  ['a.tsx', 'const v = <Row wide={2}>Pay now</Row>;', 'const v = other(Row(wide: 2), "Pay now")'],
  ['a.py', 'from . import a, b as c\nimport x.y as z', 'import a, b as c from .; import * as z from x.y'],
  ['a.py', '@route("/")\ndef f(a: int = 1):\n  """Doc."""\n  pass', '@route("/") fn f(a = 1) {  }'],
  [
    'a.py',
    'if 1 < a <= 9: f(k=1)\nelif a not in b: raise E\nelse: a += 1',
    'if ((1 < a) && (a <= 9)) { f(k: 1) } else { if (a not in b) { throw E } else { a += 1 } }',
  ],
  ['a.py', 'assert x is not None, f"a{b:%H}" "c"', 'assert((x != null), "a{}c"%(b))'],
  [
    'a.go',
    'package p\nimport "x/y"\nconst A, B = 1, 2 << 3',
    'import * as y from x/y; const A = 1; const B = (2 << 3)',
  ],
  [
    'a.go',
    'package p\nfunc (s *S) M(a, b int) { if err := f(T{N: 1}); err != nil { panic("x") } }',
    'fn S.M(a, b) { err = f(T(N: 1)); if (err != null) { throw panic("x") } }',
  ],
  [
    'A.java',
    'import a.b.C; class K extends B { private static final int X = 1; }',
    'import C from a.b; class K(B) { private static final X = 1 }',
  ],
  [
    'A.java',
    'class K { @Override public int m(int a) { return x.f(K::g).size(); } }',
    'class K() { @Override public fn m(a) { return x.f(K.g) -> x.f().size() } }',
  ],
  [
    'A.cs',
    'class K : B { int Q => 1; public int P { get; set; } = 3; }',
    'class K(B) { fn Q() { return 1 }; public P = 3 }',
  ],
  [
    'A.cs',
    'class K { [Fact] void M() { if (a is not null) x?.Y.F<int>(n: 1m); } }',
    'class K() { @Fact() fn M() { if (a != null) { x.Y.F(n: 1) } } }',
  ],
  ...MORE_SAMPLES,
];

test.each(SAMPLES)('reads %s: %s', async (path, text, expected) => {
  expect(await printed(path, text)).toBe(expected);
});

test('a call in a chain stands on the line of its own name', async () => {
  const [last] = await factsOf('a.ts', 'program\n  .option("-p")\n  .action(run);');
  expect([last.line, last.on.line]).toEqual([3, 2]);
});

test('facts come back from the cache as they were read', async () => {
  const [first, second] = [await service.read('b.py', 'A = 2 * 3'), await service.read('b.py', 'A = 2 * 3')];
  expect(second.source).toBe('cache');
  expect(second.facts).toEqual(first.facts);
});

test('an outline without facts does not stand in for one with them', async () => {
  expect((await service.read('c.py', 'C = 1', { withFacts: false })).facts).toBeUndefined();
  expect(await printed('c.py', 'C = 1')).toBe('C = 1');
});

test("a language that the operator's own server reads still has facts", async () => {
  const { read } = openService({ servers: { python: fakeServer().command } });
  expect((await read('a.py', 'A = 1')).facts.map(print)).toEqual(['A = 1']);
});

test('code that nests very deeply keeps the facts around it', async () => {
  const text = `a(${'['.repeat(5000)}${']'.repeat(5000)});\nconst sum = ${'1 + '.repeat(20_000)}1;\nlast();`;
  expect(print((await factsOf('a.js', text)).at(-1))).toBe('last()');
});

test('any piece of a sample gives facts that lie within it', async () => {
  const pieces = fc.tuple(fc.constantFrom(...SAMPLES), fc.nat(60), fc.nat(60));
  const property = fc.asyncProperty(pieces, async ([[path, text], from, length]) => {
    const piece = text.slice(0, from) + text.slice(from + length);
    const lines = JSON.stringify(await factsOf(path, piece)).match(/(?<="line":)\d+/g) ?? [];
    expect(lines.filter((line) => line < 1 || line > piece.split('\n').length + 1)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
