// A test of the shop's first criterion, and its report.

export const TITLE = 'converts coupon codes to lower case';

export const TESTS = {
  'test/cart.test.ts': `import { Cart } from '../src/cart';

it('${TITLE}', () => {
  expect(new Cart().applyCoupon('SAVE', new Map([['save', 5]]))).toBe(-5);
});
`,
};

/** `inside` is what the case holds, such as a failure. */
export const couponReport = (inside = '') =>
  `<testsuites><testsuite><testcase classname="test/cart.test.ts" name="${TITLE}">${inside}</testcase></testsuite></testsuites>`;
