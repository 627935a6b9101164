import { COUPONS, filesAfter, STORIES, ticketFor } from './stories.js';
import { judge, useChanges } from './support.js';

const changeOf = useChanges();
const UNRELATED = {
  'src/tax.ts': 'export function roundTax(cents: number): number {\n  return Math.round(cents);\n}\n',
};

const outcome = ({ status, evidence }) => (status === 'evidenced' ? evidence[0].symbol : status);

describe.each(STORIES)('$title', (story) => {
  const rowsAfter = async (steps) => judge(ticketFor(story), await changeOf(story.base, filesAfter(story, steps))).rows;

  test('the whole work gives every criterion its symbol', async () => {
    expect((await rowsAfter(story.steps)).map(outcome)).toEqual(story.steps.map(([, symbol]) => symbol));
  });

  test.each(story.steps)('a change that delivers only "%s" lacks the rest', async (text) => {
    const rows = await rowsAfter(story.steps.filter((step) => step[0] === text));
    expect(rows.map(outcome)).toEqual(story.steps.map((step) => (step[0] === text ? step[1] : 'missing')));
  });

  test.each(story.steps)('a change that delivers all but "%s" lacks that', async (text) => {
    const rows = await rowsAfter(story.steps.filter((step) => step[0] !== text));
    expect(rows.map(outcome)).toEqual(story.steps.map((step) => (step[0] === text ? 'missing' : step[1])));
  });

  test('an unrelated change lacks everything, and the ticket is questioned', async () => {
    const { statuses, recommendations } = judge(ticketFor(story), await changeOf(story.base, UNRELATED));
    expect(new Set(statuses)).toEqual(new Set(['missing']));
    expect(recommendations).toEqual([expect.stringContaining('Is it the right ticket?')]);
  });
});

test('a half-done ticket gets a specific reason in every row', async () => {
  const files = filesAfter(COUPONS, COUPONS.steps.slice(0, 3));
  const change = await changeOf(COUPONS.base, {
    ...files,
    ...UNRELATED,
    'src/routes.ts': files['src/routes.ts'].replace('410', '400'),
    'test/cart.test.ts': "test('accepts lower-case codes', () => {\n  expect(cart.applyCoupon('ten')).toBe(10);\n});\n",
  });
  const ticket = ticketFor(COUPONS);
  const { rows, unexplained } = judge({ ...ticket, criteria: [...ticket.criteria, 'QA signs off on staging'] }, change);
  expect(rows.map(({ status, reason }) => `${status}: ${reason}`)).toEqual([
    'evidenced: `Cart.applyCoupon` matches “coupon” and “ignore letter case”.',
    'evidenced: `CouponLedger.redeem` (new) matches “coupon”, “once” and “customer”.',
    'contradicted: `couponRoute` answers 400, but the criterion says 410.',
    'missing: No documentation was added or changed.',
    'manual: Needs a person: no change could show it.',
  ]);
  expect(rows[0].evidence[0]).toEqual({
    path: 'src/cart.ts',
    symbol: 'Cart.applyCoupon',
    role: 'code',
    side: 'head',
    start_line: 5,
    end_line: 5,
  });
  expect(unexplained).toEqual([{ path: 'src/tax.ts', symbol: 'roundTax' }]);
});
