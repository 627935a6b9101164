import { unaskedEdits } from '../../src/analysis/unasked-edits.ts';

const TICKET = {
  title: 'Coupons',
  description: '',
  criteria: [{ text: 'A coupon lasts 1,000 hours and says "Expired"' }],
};

function kindsOf(before, after, rows = []) {
  const symbols = [{ name: 'price', change: 'modified', role: 'code', added: [1] }];
  const hunks = [{ baseStart: 1, baseCount: 1, headStart: 1, headCount: 1 }];
  const file = { path: 'a.ts', role: 'code', base: { lines: [before] }, head: { lines: [after] }, hunks, symbols };
  return unaskedEdits([file], [TICKET], rows).map(({ kind }) => kind);
}

test.each([
  ['const PRICE = 2900;', 'const PRICE = 900;', ['value']],
  ['verify: true,', 'verify: false,', ['value']],
  ["role = 'admin'", "role = 'guest'", ['value']],
  ['if (age >= limit) {', 'if (age > limit) {', ['condition']],
  ['if user.active:', 'if user.active or user.is_guest:', ['condition']],
  ['return isAdmin && isOwner;', 'return isAdmin || isOwner;', ['condition']],
  ['const LIFE = 24;', 'const LIFE = 1_000;', []],
  ["say('Gone');", "say('Expired');", []],
  ["say('Gone');", 'say("Gone");', []],
  ['let items: List = load();', 'let items: List<Item> = load();', []],
  ['"version": "1.2.3",', '"version": "1.2.4",', []],
  ["import { a } from './a';", "import { a } from './b';", []],
])('%j to %j is %j', (before, after, kinds) => expect(kindsOf(before, after)).toEqual(kinds));

test('a citation excuses a new condition in its symbol, but not a number that the ticket does not give', () => {
  const rows = [{ status: 'evidenced', evidence: [{ path: 'a.ts', symbol: 'price', start_line: 1, end_line: 1 }] }];
  expect(kindsOf('if (a > b) {', 'if (a >= b) {', rows)).toEqual([]);
  expect(kindsOf('charge(coupon, 2900);', 'charge(coupon, 900);', rows)).toEqual(['value']);
});

test('a deleted test is listed with its first line', () => {
  const symbols = [{ name: 'test_tax', kind: 'function', change: 'removed', role: 'test', startLine: 1 }];
  const file = {
    path: 'test_a.py',
    role: 'test',
    base: { lines: ['def test_tax():'] },
    head: null,
    hunks: [],
    symbols,
  };
  expect(unaskedEdits([file], [TICKET], [])).toEqual([
    { path: 'test_a.py', symbol: 'test_tax', kind: 'deleted-test', line: 1, before: 'def test_tax():', after: null },
  ]);
});

test.each([
  ['.env', 'DB = "%s"', '[secret]'],
  ['app.yml', 'password: "%s"', 'password: "[secret]"'],
])('a secret that changes in %s is listed without its value', (path, line, shown) => {
  const [base, head] = ['old-hunter', 'new-hunter'].map((value) => ({ lines: [line.replace('%s', value)] }));
  const hunks = [{ baseStart: 1, baseCount: 1, headStart: 1, headCount: 1 }];
  const file = { path, role: 'config', base, head, hunks, symbols: [] };
  expect(unaskedEdits([file], [TICKET], [])).toMatchObject([{ kind: 'value', before: shown, after: shown }]);
});
