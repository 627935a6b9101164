import { numbered } from '../../adapters/git/support.js';
import { AFTER, BEFORE, cite, useJudge } from './support.js';

const world = useJudge();
const UNMATCHED = { text: 'Late returns cost a fee', status: 'missing', evidence: [] };
const material = (index = 0) => world.fake.requests[index].material;

const SHOP = {
  'src/prices.ts': 'export const LATE_FEE = 800;\nexport const UNRELATED_PRICE = 5;\n',
  'src/money.ts': 'export function withTax(cents: number) {\n  return Math.round(cents * 1.19);\n}\n',
  'src/config.ts': 'export const defaults = {\n  lateFees: false,\n};\n',
  'settings/flags.yml': 'weekend-fees: off\n',
  'src/payments.ts': 'export class Payments {\n  charge(cents: number) {\n    this.ledger.push(cents);\n  }\n}\n',
  'src/routes.ts': "import { giveBack } from './loans.ts';\n\nrouter.post('/returns', giveBack);\n",
  'src/archive.ts': 'export function archiveLoan(loan) {\n  loan.archived = true;\n}\n',
  'src/loans.ts': 'export function giveBack(ctx, loan) {\n  loan.open = false;\n}\n',
};
const LATE_FEES = {
  'src/loans.ts': `import { withTax } from './money.ts';
import { LATE_FEE } from './prices.ts';

export function giveBack(ctx, loan) {
  loan.open = false;
  if (ctx.flags.lateFees && ctx.isOn('weekend-fees')) ctx.payments.charge(withTax(LATE_FEE));
}

export function waiveFee(loan) {
  loan.fee = 0;
}
`,
};

test('a request holds the ticket, whole symbols as a diff without comments, notes and the criteria', async () => {
  const story = 'People keep old coupons.\n1. Expired coupons return 410';
  await world.judge([{}, { text: 'QA signs off' }], { story });
  expect(material()).toBe(`# Ticket
Title: "Coupons"
Story: "People keep old coupons."

# Code
@ code "shop/coupons.py" (modified)
  def redeem(coupon):
      find(coupon.code)
-     audit_redemption(coupon)
+     if coupon.expired():
+         return respond(404)
      return respond(200)
  def round_tax(amount):
-     return amount
+     return round(amount, 2)

# Notes
Every changed line of code and settings is shown. Unchanged code is shown only in part.
Changed tests and documentation that are not shown: "docs/coupons.md", "test/test_coupons.py".

# The ticket's other criteria
- "QA signs off"

# Criteria to judge
Criterion 1: "Expired coupons return 410"`);
});

describe('from unchanged files', () => {
  const OUTSIDE = [
    'LATE_FEE = 800',
    'cents * 1.19',
    'lateFees: false',
    'weekend-fees: off',
    'ledger.push',
    "post('/returns', giveBack)",
  ];

  test("constants, flags' defaults, helpers and callers reach the model, and nothing else", async () => {
    await world.judge([UNMATCHED], { change: await world.changeOf(SHOP, LATE_FEES) });
    expect(OUTSIDE.filter((text) => !material().includes(text))).toEqual([]);
    expect(material()).not.toMatch(/UNRELATED_PRICE|archived/);
    expect(material()).toContain('New, and no code but tests uses them by name: "waiveFee" in "src/loans.ts".');
  });

  test('nothing excluded does, even when the model asks for it', async () => {
    const exclude = Object.keys(SHOP).filter((path) => path !== 'src/loans.ts');
    world.says('unclear', [], 'I need more.', { need: ['LATE_FEE', 'withTax', 'src/config.ts', 'settings/flags.yml'] });
    await world.judge([UNMATCHED], { change: await world.changeOf(SHOP, LATE_FEES, { exclude }) });
    expect(OUTSIDE.filter((text) => (material(0) + material(1)).includes(text))).toEqual([]);
    expect(material(1)).toContain('You asked for "src/config.ts", which was not found');
  });

  test('the model gets what it asks for by name, once, and may quote it', async () => {
    world.fake.answer = ({ criterion, material: shown }) => {
      const isSettled = criterion !== UNMATCHED.text;
      const quotes = shown.includes('loan.archived') ? ['loan.archived = true;'] : ['loan.fee = 0;'];
      return { status: 'partial', reason: 'So the lines say.', quotes, need: isSettled ? [] : ['archiveLoan'] };
    };
    const rows = [UNMATCHED, { ...UNMATCHED, text: 'A fee can be waived' }];
    const change = await world.changeOf(SHOP, LATE_FEES);
    const { verdicts } = await world.judge(rows, { change });
    expect(verdicts.map(({ evidence }) => evidence[0].symbol)).toEqual(['archiveLoan', 'waiveFee']);
    expect(world.fake.requests.map(({ criteria }) => criteria.length)).toEqual([2, 1]);
    expect((await world.judge(rows, { change })).verdicts).toEqual(verdicts);
    expect(world.fake.calls).toBe(2);
  });
});

test('a file that holds secrets is never sent, and a secret in another file is blanked', async () => {
  const key = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
  const before = { ...BEFORE, 'config/secrets.yml': 'late-fee: hidden1\n' };
  const after = {
    '.env': 'LATE_FEE=hidden2\n',
    'src/signing.py': `KEY = """${key}\nhidden3"""\n`,
    'src/fees.py': 'def fee():\n    return setting("late-fee", password="hidden4")\n',
  };
  world.says('unclear', [], 'I need more.', { need: ['.env', 'config/secrets.yml', 'KEY'] });
  const row = { ...UNMATCHED, reason: '`LATE_FEE` is hidden2.', flaw: { kind: 'value', path: '.env', line: 1 } };
  await world.judge([row], { change: await world.changeOf(before, after) });
  expect(material(1)).toContain('password="[secret]"');
  expect(material(1)).toContain('Changed, but never to be shown: ".env", "src/signing.py".');
  expect(JSON.stringify(world.fake.requests)).not.toContain('hidden');
});

test('tests and documentation are shown only where a criterion is about them', async () => {
  for (const text of ['Tax has two decimals', 'Tests cover expiry', 'The documentation covers expiry'])
    await world.judge([{ ...UNMATCHED, text }]);
  const shown = world.fake.requests.map((request) =>
    ['redeem(OLD)', 'gone for good'].map((text) => request.material.includes(text)),
  );
  expect(shown).toEqual([
    [false, false],
    [true, false],
    [false, true],
  ]);
});

test('a long function is shown to its last line, and a mass of tests does not crowd it out', async () => {
  const steps = Array.from({ length: 200 }, (_, n) => `    total += step(${n})\n`).join('');
  const fee = `def late_fee(total):\n${steps}    return total if total > 100 else 0\n`;
  const tests = Array.from({ length: 300 }, (_, n) => `def test_late_fee_${n}():\n    assert late_fee(${n}) == ${n}\n`);
  const change = await world.changeOf(
    { 'fees.py': fee },
    { 'fees.py': fee.replace('step(0)', 'first()'), 'test_fees.py': tests.join('\n') },
  );
  const rows = [
    { text: 'Tests cover the late fee', evidence: [cite('test_fees.py', null, 1, 900, 'test')] },
    { text: 'Late fees start at 100', evidence: [cite('fees.py', 'late_fee', 2)] },
  ];
  await world.judge(rows, { change, maxPromptTokens: 6000 });
  expect(material()).toContain('total > 100');
  expect(material()).toContain('def test_late_fee_0');
  expect(material()).toMatch(/not shown for lack of room: "test_late_fee/);
});

test('a callback too long to show whole comes with the chain of calls that registers it', async () => {
  const steps = Array.from({ length: 450 }, (_, n) => `    step(${n});\n`).join('');
  const cli = (last) =>
    `program\n  .command('return')\n  .option('--early')\n  .action((options) => {\n${steps}${last}  });\n`;
  const change = await world.changeOf({ 'cli.ts': cli('') }, { 'cli.ts': cli('    if (options.late) chargeFee();\n') });
  await world.judge([UNMATCHED], { change });
  expect(material()).toMatch(/command\('return'\)\n.*option\('--early'\)\n.*action.*\n⋮\n[^⋮]*options\.late/);
});

test('a change too large to show keeps its likeliest lines, and then nothing is called missing', async () => {
  const bulk = Array.from({ length: 80 }, (_, n) => [`lib/part${n}.sql`, numbered(20, `select column_of_part_${n}`)]);
  const change = await world.changeOf(BEFORE, { ...Object.fromEntries(bulk), ...AFTER });
  world.says('missing');
  const row = { text: 'Tax has two decimals', status: 'manual', evidence: [] };
  expect((await world.judge([row], { change, maxPromptTokens: 5000 })).verdicts[0].status).toBe('manual');
  expect(material()).toContain('+     return round(amount, 2)');
  expect(material()).toMatch(/not shown for lack of room: "lib\/part.*, and \d+ more\./);
  expect(material().length + world.fake.requests[0].instructions.length).toBeLessThan(15_000);
});

test('the default cap covers ten criteria on twenty files, with a follow-up', async () => {
  const source = (n) =>
    `def rule_${n}(order):\n${Array.from({ length: 80 }, (_, k) => `    order.total += price_of(order.items[${k}])\n`).join('')}`;
  const files = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`shop/rule_${n}.py`, source(n)]));
  world.says('evidenced', ['def rule_0(order):'], 'Yes.', { need: ['redeem'] });
  const rows = Array.from({ length: 10 }, (_, n) => ({ ...UNMATCHED, text: `Rule ${n} adds up the order` }));
  const { verdicts, notes } = await world.judge(rows, { change: await world.changeOf(BEFORE, files) });
  expect([verdicts.map(({ strength }) => strength), notes]).toEqual([Array(10).fill('judged'), []]);
  expect(material(1)).toContain('Every changed line of code and settings is shown.');
});
