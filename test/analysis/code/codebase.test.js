import { Codebase } from '../../../src/analysis/code/codebase.ts';
import { factsOf, guardsOf, ofKind } from '../../../src/analysis/code/file-facts.ts';
import { useGatheredChanges } from './support.js';

const gathered = useGatheredChanges();

const BEFORE = {
  'web/time.ts': 'export const HOUR = 60 * 60;\n',
  'web/config/numbers.ts': `import { HOUR } from '../time.js';
export const LIMITS = Object.freeze({ life: 30 * 24 * HOUR });
export const TRIES = Number(process.env.TRIES ?? 5);\n`,
  'web/config/index.ts': "export * from './numbers';\n",
  'web/unrelated.ts': 'export const LIMITS = { life: 1 };\n',
  'inn/__init__.py': '',
  'inn/config.py': 'import os\nRATES = {"suite": 260_00}\nclass Limits:\n    NIGHTS = int(os.getenv("NIGHTS", "28"))\n',
  'api/limits/limits.go': 'package limits\n\nconst Size = 1 << 10\n',
  'api/shop/names.go': 'package shop\n\nconst prefix = "gift" + "-"\n',
  'jvm/shop/Limits.java': 'package shop;\nclass Limits { static final int DAYS = 2 * 7; }\n',
  'net/Limits.cs': 'static class Limits { public const decimal Fee = 2.5m; }\n',
};
const AFTER = {
  'web/cart.ts': `import { LIMITS, TRIES } from './config';
const loop = again + 1, again = loop + 1;
function total(given: number) {
  const half = LIMITS.life / 2;
  let changing = 1;
  changing += 1;
  probe(half, TRIES, given, changing, loop);
}
export function pay(card) {
  if (!card) throw new Error('No card');
  console.log('paying');
  return total(1);
  unreachable();
}\n`,
  'inn/stay.py': 'from . import config\nfrom .config import Limits\nprobe(config.RATES["suite"], -Limits.NIGHTS)\n',
  'api/shop/cart.go': 'package shop\n\nimport "example.com/api/limits"\n\nvar x = probe(limits.Size, prefix)\n',
  'jvm/shop/Cart.java': 'package shop;\nclass Cart { static final int N = 3; void f() { probe(Limits.DAYS * N); } }\n',
  'net/Cart.cs': 'class Cart { void F() { probe(Limits.Fee); } }\n',
};

let code;
beforeAll(async () => {
  code = new Codebase(await gathered(BEFORE, AFTER));
});

test.each([
  ['web/cart.ts', [1_296_000, 5, undefined, undefined, undefined]],
  ['inn/stay.py', [26_000, -28]],
  ['api/shop/cart.go', [1024, 'gift-']],
  ['jvm/shop/Cart.java', [42]],
  ['net/Cart.cs', [2.5]],
])('values in %s are followed through constants, imports and arithmetic, and never guessed', (path, values) => {
  const { node, file } = code.usesOf('probe').find((use) => use.file.path === path);
  expect(node.args.map((arg) => code.valueOf(arg, file))).toEqual(values);
});

test('a file that the change does not use is left unread', () => {
  expect(code.file('web/unrelated.ts')).toBeUndefined();
});

test('each fact says where it stands, under which guard, and whether it can run', () => {
  const literals = ofKind(factsOf(code.file('web/cart.ts')), 'literal').filter(
    ({ owner }) => owner?.node.name === 'pay',
  );
  expect(literals.map((fact) => [fact.node.value, fact.place, guardsOf(fact)[0].holds])).toEqual([
    ['No card', 'throw', true],
    ['paying', 'log', false],
    [1, 'argument', false],
  ]);
  expect(code.usesOf('unreachable')).toMatchObject([{ dead: true, place: 'statement' }]);
});

test("a function's helpers and callers are found", () => {
  const [pay] = code.definitionsNamed('pay');
  expect(code.helpersOf(pay).map(({ node }) => node.name)).toEqual(['total']);
  expect(code.usesOf('total').map(({ owner }) => owner.node.name)).toEqual(['pay']);
});
