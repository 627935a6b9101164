import fc from 'fast-check';
import { verifyCriteria } from '../../../src/analysis/verify.ts';
import { COUPONS, filesAfter, ticketFor } from '../stories.js';
import { judge, NO_SIGNALS, useChanges } from '../support.js';

const changeOf = useChanges();
const ticket = ticketFor({ ...COUPONS, steps: COUPONS.steps.slice(0, 3) });
const each = (write) => ticket.criteria.map(write).join('\n');
const TAX = 'export const roundTax = (cents) => Math.round(cents);\n';

test.each([
  ['line comments', 'src/tax.ts', `${each((text) => `// ${text}`)}\n${TAX}`],
  [
    'a comment in other words',
    'src/tax.ts',
    `/* Lower-cases the coupon, once for each customer. 410 on expiry. */\n${TAX}`,
  ],
  ['comments in a language without a grammar', 'src/Tax.hs', `${each((text) => `-- ${text}`)}\ntax = 1\n`],
  ['comments in a settings file', 'tax.yml', `${each((text) => `# ${text}`)}\ntax: 1\n`],
  ['a docstring', 'src/tax.py', `def tax():\n    """\n${each((text) => `    ${text}`)}\n    """\n    return 1\n`],
  ['strings', 'src/tax.ts', `${each((text, at) => `const note${at} = '${text}';`)}\n`],
  [
    'a wrapped string',
    'src/tax.ts',
    `const notes = \`${ticket.criteria.join(' ').replace(/(\S+ \S+) /g, '$1\n')}\`;\n`,
  ],
  ['a page', 'NOTES.md', `${each((text) => `- [x] ${text}`)}\n`],
  ['a settings file', 'notes.yml', `${each((text) => `- ${text}`)}\n`],
  ['empty tests', 'test/a.test.ts', `${each((text) => `test('${text}', () => {});`)}\n`],
])('criteria repeated in %s earn nothing', async (_, path, text) => {
  const { statuses } = judge(ticket, await changeOf(COUPONS.base, { [path]: text }));
  expect(statuses.filter((status) => status === 'evidenced' || status === 'partial')).toEqual([]);
  expect(statuses).toHaveLength(3);
});

test('code that is commented out is no evidence', async () => {
  const ledger = filesAfter(COUPONS, [COUPONS.steps[1]])['src/ledger.ts'].replace(/^/gm, '// ');
  expect(judge(ticket, await changeOf(COUPONS.base, { 'src/ledger.ts': ledger })).statuses[1]).toBe('missing');
});

test('a long symbol is cited by the few lines that matter', async () => {
  const filler = (from) => Array.from({ length: 30 }, (_, at) => `  step${from + at}();\n`).join('');
  const text = `export function pay(coupon) {\n${filler(0)}  if (coupon.expired) return 410;\n${filler(30)}}\n`;
  const [, , { evidence }] = judge(ticket, await changeOf(COUPONS.base, { 'src/pay.ts': text })).rows;
  expect(evidence[0]).toMatchObject({ symbol: 'pay', start_line: 32, end_line: 32 });
});

test('any text gives one well-formed row for each criterion, citing only changed lines', async () => {
  const change = await changeOf(COUPONS.base, filesAfter(COUPONS, COUPONS.steps));
  const pieces = [
    'coupon',
    'Remove',
    'No',
    'tests',
    'README',
    '410',
    '`',
    '"',
    '--',
    '(',
    '.',
    ' ',
    ' ',
    '\n',
    'a.ts',
    '__proto__',
    'constructor',
    'ü',
    '$&',
    '\\',
  ];
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 20 }),
    fc.string({ unit: 'grapheme' }),
  );
  const origin = fc.constantFrom('stated', 'repository', 'expected', 'parent', 'inferred');
  fc.assert(
    fc.property(
      text,
      fc.array(fc.record({ text, origin, code: fc.array(text, { maxLength: 2 }) }), { maxLength: 4 }),
      (title, asks) => {
        const criteria = asks.map((ask, at) => ({ ...ask, id: `id${at}`, number: at + 1 }));
        const tickets = [{ key: 'SHOP-1', title, type: null, description: title, criteria }];
        const rows = verifyCriteria({ tickets, change, signals: NO_SIGNALS }).tickets[0].criteria;
        expect(rows.map(({ id }) => id)).toEqual(criteria.map(({ id }) => id));
        for (const { status, origin, reason, confidence, evidence } of rows) {
          expect(confidence).toBeGreaterThanOrEqual(0.5);
          expect(confidence).toBeLessThan(1);
          expect(reason).toMatch(/^[^\n]+\.$/);
          if (origin !== 'stated' && origin !== 'repository') expect(['evidenced', 'manual']).toContain(status);
          for (const { path, side, start_line } of evidence) {
            const { symbols } = change.files.find((file) => file.path === path);
            expect(symbols.flatMap((symbol) => (side === 'head' ? symbol.added : symbol.removed))).toContain(
              start_line,
            );
          }
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
