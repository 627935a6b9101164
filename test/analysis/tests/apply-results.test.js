import { locate } from '../../../src/analysis/locate/locate.ts';
import { applyTestResults } from '../../../src/analysis/tests/apply-results.ts';
import { withTestOutcome } from '../../../src/analysis/tests/final-rows.ts';
import { testFactsOf } from '../../../src/analysis/tests/test-facts.ts';
import { verifyCriteria } from '../../../src/analysis/verify.ts';
import { useGatheredChanges } from '../code/support.js';
import { judge, NO_SIGNALS, ticketOf } from '../support.js';

const CODE = `LIFE_DAYS = 30


def find_coupon(coupons, code):
    return coupons[code.lower()]


def check_expiry(coupon):
    if coupon.age_days > LIFE_DAYS:
        raise ValueError("Coupon expired")


def strike(coupon):
    coupon.left -= 1


HOOKS = [find_coupon, check_expiry, strike]
`;
const TICKET = {
  title: 'Coupons at checkout',
  criteria: [
    'Coupon codes ignore letter case',
    'A coupon expires after 30 days, with the error "Coupon expired"',
    'Striking a coupon never raises its remaining allowance',
  ],
};
const TESTS = `from shop.coupons import check_expiry, find_coupon, strike


def test_codes_ignore_case():
    assert find_coupon({"a": 1}, "A") == 1


def test_expiry(old):
    check_expiry(old)


def test_striking_never_raises_the_remaining_allowance(coupon):
    strike(coupon)
    assert coupon.left == 0


# SHOP-1#2
def test_x(client):
    assert client.get("/").ok
`;
const [CASE, HOLLOW, ALLOWANCE, TAGGED] = [...TESTS.matchAll(/test_\w+/g)].map(([name]) => name);

const gathered = useGatheredChanges();
let change;
beforeAll(async () => {
  change = await gathered({}, { 'shop/coupons.py': CODE, 'tests/test_coupons.py': TESTS });
});

/** `results` gives a result for each test's name, and `lines` the coverage of the code. */
function questionOf(results, { lines, ...more } = {}) {
  const tests = Object.entries(results).map(([name, result]) => ({
    name,
    group: 'tests.test_coupons',
    result,
    message: 'no',
  }));
  const coverage = lines ? [{ path: 'shop/coupons.py', ran: [], missed: [], ...lines }] : [];
  const reports = { tests, coverage, problems: [], fromFork: false, ...more };
  return { tickets: [ticketOf(TICKET)], change, signals: NO_SIGNALS, reports };
}

function verify(results, { required = null, ...options } = {}) {
  const question = questionOf(results, options);
  const { tickets, recommendations } = withTestOutcome(verifyCriteria(question), question, required);
  return { rows: tickets[0].criteria, recommendations };
}

test('a test that no report lists is named, and proves nothing', () => {
  expect(verify({}).rows[0]).toMatchObject({
    status: 'evidenced',
    tests: [{ name: CASE, path: 'tests/test_coupons.py', result: null }],
    executed: null,
    tested: false,
  });
});

test.each([
  ['passed', { status: 'evidenced', tested: true, strength: 'tested' }],
  ['skipped', { status: 'evidenced', tested: false }],
  [
    'failed',
    {
      status: 'contradicted',
      basis: 'test',
      reason: `The test \`${CASE}\` failed with \`no\`.`,
      flaw: { kind: 'failing-test', path: 'tests/test_coupons.py', line: 4 },
      strength: null,
      tested: false,
    },
  ],
])('a test that %s gives %j', (result, expected) => {
  expect(verify({ [CASE]: result }).rows[0]).toMatchObject(expected);
});

test('a test that asserts nothing makes no criterion tested', () => {
  const [, row] = verify({ [HOLLOW]: 'passed' }).rows;
  expect(row).toMatchObject({
    tested: false,
    tests: expect.arrayContaining([expect.objectContaining({ hollow: true })]),
  });
});

test('a unit test of a helper is not about the function that calls it', async () => {
  const files = {
    'src/coupons.ts': `export function findCoupon(code) {
  return coupons.get(code.toLowerCase());
}
export function redeemCoupon(customer, code) {
  const coupon = findCoupon(code);
  if (coupon.redeemedBy.has(customer)) throw new Error('A coupon can be redeemed only once');
}
route('POST /coupons', redeemCoupon);
`,
    'test/coupons.test.ts': `import { findCoupon } from '../src/coupons';
test('finds a coupon code in any letter case', () => {
  coupons.set('spring', { redeemedBy: new Set() });
  expect(findCoupon('SPRING')).toBeDefined();
});
`,
  };
  const criteria = [TICKET.criteria[0], 'A customer can redeem a coupon only once'];
  const { rows } = judge({ ...TICKET, criteria }, await gathered({}, files));
  expect(rows.map(({ tests }) => tests.length)).toEqual([1, 0]);
  expect(rows[1].evidence.map(({ role }) => role)).toEqual(['code']);
});

test('a tag ties a test to its criterion, and to no other', () => {
  expect(verify({ [TAGGED]: 'passed' }).rows.map(({ tested }) => tested)).toEqual([false, true, false]);
  expect(verify({ [TAGGED]: 'failed' }).rows.map(({ status }) => status)).toEqual([
    'evidenced',
    'contradicted',
    'evidenced',
  ]);
});

test.each([
  ['ran its code', { ran: [14], missed: [] }, true, { status: 'evidenced', basis: 'test', tested: true }],
  ['missed its code', { ran: [13], missed: [14] }, true, { status: 'manual' }],
  ['cannot answer the doubt', { ran: [14], missed: [] }, false, { status: 'manual' }],
])('a manual row with a pass in its own words that %s', (_, lines, mayRise, expected) => {
  const located = locate(questionOf({ [ALLOWANCE]: 'passed' }, { lines }));
  const rows = verify({}).rows.map((row) => ({ row: { ...row, status: 'manual' }, related: true, mayRise }));
  expect(applyTestResults(located.tickets[0], rows, testFactsOf(located))[2]).toMatchObject(expected);
});

test('importing a module runs none of its functions, and the lines that did not run are named', () => {
  const [row] = verify({ [CASE]: 'passed' }, { lines: { ran: [1, 4], missed: [5] } }).rows;
  expect(row).toMatchObject({ status: 'evidenced', executed: false, tested: false });
  expect(row.reason).toContain('No test ran these lines: `shop/coupons.py:4-5`.');
});

test.each([
  ['a blank line', 6],
  ['a line past the end', 40],
])('coverage that lists %s is of another version, and is not used', (_, line) => {
  const { rows, recommendations } = verify({ [CASE]: 'passed' }, { lines: { missed: [5, line] } });
  expect([rows[0].executed, recommendations]).toEqual([null, [expect.stringContaining('not those of this commit')]]);
});

test("a report without the change's tests is said to be so", () => {
  expect(verify({ test_other: 'passed' }).recommendations).toEqual([expect.stringContaining('list none of the tests')]);
});

test.each([
  [{ [CASE]: 'passed' }, {}, 'evidenced', 'matches'],
  [{ [CASE]: 'skipped' }, {}, 'partial', `\`${CASE}\` was skipped`],
  [{ [CASE]: 'passed' }, { lines: { missed: [5] } }, 'partial', 'no test ran its code'],
  [{}, {}, 'partial', 'no test report was found'],
  [{}, { problems: ['`a.xml` is cut short.'] }, 'unchecked', 'a report could not be used'],
  [{}, { required: { awaited: 'CI is still running' } }, 'unchecked', 'CI is still running'],
])('where tests are required, %j with %j is %s', (results, options, status, words) => {
  const [row] = verify(results, { required: { awaited: null }, ...options }).rows;
  expect([row.status, row.reason]).toEqual([status, expect.stringContaining(words)]);
});
