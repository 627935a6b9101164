import { verifyCriteria } from '../../../src/analysis/verify.ts';
import { judge, NO_SIGNALS, ticketOf, useChanges } from '../support.js';

const changeOf = useChanges();

const fn = (name, ...body) => `export function ${name}(coupon) {\n${body.map((line) => `  ${line}\n`).join('')}}\n`;
const REDEEM = fn('redeem', 'return coupon.amount;');
const LEGACY = fn('legacyTotal', 'return coupon.cents / 100;');
const BASE = {
  'README.md': '# Shop\n',
  'package.json': '{\n  "dependencies": {\n  }\n}\n',
  'src/coupon.js': REDEEM,
  'src/old.js': LEGACY,
  'db/schema.sql': 'select 1;\n',
};
const redeeming = (line) => ({ 'src/coupon.js': fn('redeem', line, 'return coupon.amount;') });
const EXPIRY = redeeming('if (coupon.expired) return reply(410);');
const TEST = "test('an expired coupon is gone', () => {\n  expect(redeem(expired)).toBe(410);\n});\n";

async function rowOf(text, files, { base = BASE, signals } = {}) {
  return judge({ title: 'Coupons expire', criteria: [text] }, await changeOf(base, files), signals).rows[0];
}

const CASES = {
  'named things': [
    ['Expired coupons return 410', redeeming('if (coupon.expired) return reply(Status.GONE);'), 'evidenced', '`410`'],
    [
      'Expired coupons return 410',
      redeeming('if (coupon.expired) return reply(400); // 410'),
      'contradicted',
      'answers 400',
    ],
    [
      'Expired coupons return 410',
      { ...redeeming('if (coupon.expired) return reply(400);'), 'test/a.test.js': TEST },
      'contradicted',
      'answers 400',
    ],
    ['Coupons expire after 30 seconds', redeeming('coupon.expiresAfter = 30000;'), 'evidenced', '`30`'],
    ['Expired coupons return 410, as in #808', EXPIRY, 'evidenced', '`410`'],
    ['Coupons expire after five days', redeeming('coupon.expiresAfter = days(5);'), 'evidenced', '`5`'],
    ['Coupons expire after five days', redeeming('coupon.expiresAfter = days(3);'), 'contradicted', 'has 3 days'],
    [
      'Coupons expire after 3 failed attempts',
      redeeming('coupon.expired = failedAttempts > 9;'),
      'contradicted',
      'has 9',
    ],
    ['Coupons expire in 2 steps', redeeming('coupon.expirySteps = [warn, drop];'), 'manual', 'may serve it'],
    ['Coupons expire after 2.5 seconds', redeeming('coupon.expiresAfter = 2500;'), 'evidenced', '`2.5`'],
    [
      'Coupons expire after 2.5 seconds',
      redeeming('coupon.expiresAfter = seconds(5.2);'),
      'contradicted',
      'has 5.2 seconds',
    ],
    ['Expired coupons use format 2.0.3', redeeming("coupon.expired.format = 'v2.0.3-final';"), 'evidenced', '`2.0.3`'],
    ['Expired coupons use format 2.0.3', redeeming("coupon.expired.format = '2.3.0';"), 'partial', '`2.0.3` is'],
    [
      '`--keep-expired` keeps expired coupons',
      redeeming('if (coupon.expired && !options.keepExpired) drop(coupon);'),
      'evidenced',
      '`--keep-expired`',
    ],
    [
      'Expired coupons are logged with `--audit-trail`',
      redeeming('if (coupon.expired) log(coupon);'),
      'missing',
      '`--audit-trail`',
    ],
    [
      'Expired coupons fail with "Sorry, too late"',
      redeeming("if (coupon.expired) fail('Sorry, too late');"),
      'evidenced',
      '`redeem`',
    ],
    [
      'Expired coupons fail with "Sorry, too late"',
      redeeming("if (coupon.expired) fail('Invalid');"),
      'manual',
      'the text `Sorry, too late`',
    ],
    ['The `refund` function skips expired coupons', EXPIRY, 'missing', '`refund` did not change'],
    [
      'Expired coupons are purged',
      { 'src/purge.js': fn('purgeExpired', "throw new Error('Not implemented');") },
      'partial',
      'not implemented',
    ],
    [
      'An expired coupon has an icon',
      { 'img/expired-coupon-icon.png': Buffer.from([137, 80, 0, 1]) },
      'evidenced',
      '`img/expired-coupon-icon.png`',
    ],
    [
      'The `purge` function drops expired coupons',
      { 'lib/a.rkt': '(define (purge coupons)\n  (drop coupons expired))\n' },
      'evidenced',
      '`lib/a.rkt`',
    ],
  ],
  'named files': [
    ['The yarn.lock delta touches one package', { 'yarn.lock': 'a@1\n' }, 'manual', '`yarn.lock` changed'],
    ['Expired coupons return 410, mirroring the way used in src/old.js', EXPIRY, 'evidenced', '`410`'],
  ],
  'what code says in other words': [
    ['Expired coupons are logged', redeeming('if (coupon.expired) console.warn(coupon);'), 'evidenced', '“are logged”'],
    ['Expired coupons are logged', EXPIRY, 'manual', 'no changed line has “are logged”'],
    [
      'Owners get an email for an expired coupon',
      redeeming('if (coupon.expired) notify(owner);'),
      'evidenced',
      'email',
    ],
    ['Expired coupons reset the streak', redeeming('if (coupon.expired) streak = 0;'), 'evidenced', '“reset”'],
  ],
  tests: [
    ['Tests cover expired coupons', { ...EXPIRY, 'test/a.test.js': TEST }, 'evidenced', '`an expired coupon is gone`'],
    ['Tests are added', { ...EXPIRY, 'test/a.test.js': TEST }, 'evidenced', '`an expired coupon is gone`'],
    ['Tests cover expired coupons', EXPIRY, 'missing', 'No test'],
    [
      'Tests cover expired coupons',
      { ...EXPIRY, 'test/a.test.js': TEST.replace('test(', 'test.skip(') },
      'missing',
      'No test',
    ],
    [
      'Tests cover expired coupons',
      { ...EXPIRY, 'test/helpers.js': 'export const expiredCoupon = {};\n' },
      'missing',
      'No test',
    ],
    [
      'Tests cover expired coupons',
      { ...EXPIRY, 'test/a.test.js': "test('tax', () => {\n  expect(tax(1)).toBe(2);\n});\n" },
      'missing',
      '“expired”',
    ],
  ],
  docs: [
    ['The README explains expiry', { 'README.md': '# Shop\n\nCoupons expire.\n' }, 'evidenced', '`README.md`'],
    ['The README explains expiry', EXPIRY, 'missing', 'README did not change'],
    ['The README explains expiry', { 'docs/a.md': 'Coupons expire.\n' }, 'missing', 'README did not change'],
    [
      'Update the README and the changelog',
      { 'README.md': '# Shop\n\nCoupons expire.\n' },
      'partial',
      'changelog did not change',
    ],
    ['Expiry is documented', { 'README.md': '# Shop\n\nWe ship to Peru.\n' }, 'missing', '“expiry”'],
    [
      '`redeem` has JSDoc',
      { 'src/coupon.js': `/** Gives the amount of a coupon. */\n${REDEEM}` },
      'evidenced',
      '`redeem`',
    ],
    ['`redeem` has JSDoc', EXPIRY, 'missing', 'No comment'],
  ],
  removals: [
    ['Remove `legacyTotal`', { 'src/old.js': '' }, 'evidenced', '`legacyTotal` is gone'],
    ['Delete src/old.js', { 'src/old.js': null }, 'evidenced', '`src/old.js` was deleted'],
    ['Delete src/old.js', { 'src/old.js': LEGACY.replace('100', '10') }, 'missing', '`src/old.js` is still there'],
    [
      'Remove `legacyTotal`',
      { 'src/old.js': '', ...redeeming('legacyTotal(coupon);') },
      'partial',
      'still in `src/coupon.js`',
    ],
    ['Remove `legacyTotal`', { 'src/old.js': LEGACY.replace('100', '10') }, 'missing', 'still in `src/old.js`'],
    ['Remove `legacyTotal`', EXPIRY, 'missing', '`legacyTotal`'],
    [
      'The `expireCoupon` function should be removed, as nothing needs it',
      { 'src/new.js': fn('expireCoupon', 'coupon.expired = true;') },
      'contradicted',
      'added, not removed',
    ],
    ['Expired coupons are deleted', redeeming('if (coupon.expired) store.delete(coupon);'), 'evidenced', '`redeem`'],
  ],
  prohibitions: [
    ['Do not use `eval`', redeeming('eval(coupon.rule);'), 'contradicted', '`redeem` has `eval`'],
    ['Do not use `eval`', redeeming('evaluate(coupon); // not eval'), 'manual', 'No added line'],
    ['Do not use `eval` for rules from users', redeeming('eval(OURS);'), 'manual', 'Needs a person'],
    ['No changes to db/schema.sql', EXPIRY, 'evidenced', 'did not change'],
    ['No changes to db/schema.sql', { 'db/schema.sql': 'select 2;\n' }, 'contradicted', '`db/schema.sql` changed'],
    ['No new dependencies', EXPIRY, 'evidenced', 'No manifest'],
    [
      'No new dependencies',
      { 'package.json': '{\n  "dependencies": {\n    "dayjs": "1"\n  }\n}\n' },
      'manual',
      '`package.json`',
    ],
    ['Coupon codes are never logged', redeeming('log(coupon.code);'), 'manual', 'Needs a person'],
    ['Card numbers are never stored', EXPIRY, 'manual', 'Needs a person'],
    ['Gift cards continue to work', EXPIRY, 'manual', 'Needs a person'],
  ],
  'what matching cannot tell': [
    ['QA signs off on staging', EXPIRY, 'manual', 'Needs a person'],
    ['Checkout completes in under 2 seconds', EXPIRY, 'manual', 'measurement'],
    ['The README is updated if needed', EXPIRY, 'manual', 'whether it is needed'],
    ['Screenshots are attached to the ticket', EXPIRY, 'manual', 'Needs a person'],
    ['It works correctly', { 'README.md': '# Store\n' }, 'manual', 'nothing to look for'],
    ['Abgelaufene Gutscheine werden abgelehnt', EXPIRY, 'manual', 'language'],
    ['期限切れのクーポンは拒否される', EXPIRY, 'manual', 'language'],
  ],
};

describe.each(Object.keys(CASES))('%s', (group) => {
  test.each(CASES[group].map(([text, files, status, words]) => ({ text, files, status, words })))(
    '"$text" is $status: $words',
    async ({ text, files, status, words }) => {
      const row = await rowOf(text, files);
      expect(`${row.status}: ${row.reason}`).toMatch(new RegExp(`^${status}: `));
      expect(row.reason).toContain(words);
    },
  );
});

test('one word of six is no evidence, though the rest of the ticket is delivered', async () => {
  const lines = Array.from({ length: 20 }, (_, at) => `if (coupon.expired) return reply(410, final${at});`);
  const criteria = ['Expired coupons return 410', 'A voucher that finally lapses is moved to the archive queue'];
  const { statuses } = judge({ title: 'Coupons expire', criteria }, await changeOf(BASE, redeeming(lines.join('\n'))));
  expect(statuses).toEqual(['evidenced', 'manual']);
});

test('tests that are to be removed must lose lines, not gain them', async () => {
  const text = 'The expired coupon tests are removed';
  const base = { ...BASE, 'test/a.test.js': TEST };
  expect((await rowOf(text, { ...EXPIRY, 'test/a.test.js': null }, { base })).status).toBe('evidenced');
  expect((await rowOf(text, { ...EXPIRY, 'test/a.test.js': TEST })).reason).toBe('No test was removed.');
});

test('a reason names each word once', async () => {
  const { reason } = await rowOf('Unique coupons expire, by unique code', redeeming('expire(unique(coupon.code));'));
  expect(reason.match(/“unique”/gi)).toHaveLength(1);
});

test('deleted code is cited in the base, and an image without lines', async () => {
  const removal = await rowOf('Remove `legacyTotal`', { 'src/old.js': null });
  expect(removal.evidence[0]).toMatchObject({ path: 'src/old.js', symbol: 'legacyTotal', side: 'base', start_line: 1 });
  const icon = await rowOf('A coupon has an icon', { 'coupon-icon.png': Buffer.from([137, 80, 0, 1]) });
  expect(icon.evidence[0]).toMatchObject({ symbol: null, start_line: null, end_line: null });
});

test('tests that must also pass wait for CI', async () => {
  const statusWith = async (state) => {
    const signals = { ci: [{ name: 'test', state }] };
    return (await rowOf('New tests cover expired coupons and pass', { ...EXPIRY, 'test/a.test.js': TEST }, { signals }))
      .status;
  };
  expect([await statusWith('pending'), await statusWith('failure'), await statusWith('success')]).toEqual([
    'unchecked',
    'partial',
    'evidenced',
  ]);
});

test('with a file unread nothing is missing, and what was found still counts', async () => {
  const change = { ...(await changeOf(BASE, EXPIRY)), unread: [{ path: 'big.sql', cause: 'too large' }] };
  const criteria = ['Expired coupons return 410', 'Receipts show the discount', 'Tests are added'];
  const { rows, statuses } = judge({ title: 'Coupons expire', criteria }, change);
  expect(statuses).toEqual(['evidenced', 'unchecked', 'unchecked']);
  expect(rows[1].reason).toBe('Not found, but `big.sql` went unread.');
});

test("a repository's Definition of Done is met by any test, whatever the ticket says", async () => {
  const ticket = ticketOf({ title: 'Faster search', criteria: ['Unit tests are added for new code'] });
  const criteria = ticket.criteria.map((criterion) => ({ ...criterion, origin: 'repository' }));
  const change = await changeOf(BASE, { 'test/a.test.js': TEST });
  const { tickets } = verifyCriteria({ tickets: [{ ...ticket, criteria }], change, signals: NO_SIGNALS });
  expect(tickets[0].criteria[0]).toMatchObject({ status: 'evidenced', basis: 'rule' });
});

describe('a ticket in prose', () => {
  const BUG = {
    title: 'Expired coupons are still redeemed',
    description: 'Since Monday we have lost money. Receipts should name the cashier.',
  };

  test('is shown where the change answers it, and that no test came with it', async () => {
    const { rows, statuses, recommendations, unexplained } = judge(BUG, await changeOf(BASE, EXPIRY));
    expect(statuses).toEqual(['evidenced', 'manual']);
    expect(rows[0].evidence[0].symbol).toBe('redeem');
    expect(recommendations).toEqual([expect.stringContaining('No test came with the change')]);
    expect(unexplained).toEqual([]);
  });

  test('is shown the test that came with the change', async () => {
    const { rows, recommendations } = judge(BUG, await changeOf(BASE, { ...EXPIRY, 'test/a.test.js': TEST }));
    expect(rows[0].evidence.map(({ role }) => role)).toEqual(['code', 'test']);
    expect(recommendations).toEqual([]);
  });

  test('whose title is a complaint in the negative is answered like any other', async () => {
    const { rows } = judge({ title: 'Expired coupons are not refused' }, await changeOf(BASE, EXPIRY));
    expect(rows[0]).toMatchObject({ status: 'evidenced', evidence: [{ symbol: 'redeem' }] });
  });

  test('accuses no change', async () => {
    const { statuses, recommendations } = judge(BUG, await changeOf(BASE, { 'db/schema.sql': 'select 2;\n' }));
    expect(statuses).toEqual(['manual', 'manual']);
    expect(recommendations).toEqual([]);
  });
});
