// The demo's ticket and commits.

export const TICKET = {
  title: 'Coupons at checkout',
  criteria: [
    'Coupon codes ignore letter case',
    'A customer can redeem a coupon only once',
    'The coupon route returns 410 for an expired coupon',
    'The API guide covers coupons',
    'QA signs off on staging',
  ],
};

const cart = (more = '') => `export class Cart {
  prices: number[] = [];
  discount = 0;

  total(): number {
    return this.prices.reduce((sum, price) => sum + price, 0) - this.discount;
  }
${more}}
`;

export const BASE = {
  'docs/api.md': '# API guide\n\n## Cart\n\n`GET /cart` gives the total.\n',
  'src/cart.ts': cart(),
};

export const FIRST_PUSH = {
  'src/cart.ts': cart(`
  applyCoupon(code: string, coupons: Map<string, number>): void {
    this.discount = coupons.get(code.trim().toLowerCase()) ?? 0;
  }
`),
  'src/routes.ts': `export function couponRoute(coupon: { expiresAt: number }): Response {
  const expired = coupon.expiresAt < Date.now();
  return new Response(null, { status: expired ? 400 : 204 });
}
`,
  'test/cart.test.ts': `import { Cart } from '../src/cart';

test('accepts coupon codes in any letter case', () => {
  const cart = new Cart();
  cart.applyCoupon('SPRING', new Map([['spring', 5]]));
  expect(cart.discount).toBe(5);
});
`,
};

export const SECOND_PUSH = {
  'src/ledger.ts': `export class CouponLedger {
  private redeemed = new Set<string>();

  redeem(customer: string, coupon: string): void {
    const entry = JSON.stringify([customer, coupon]);
    if (this.redeemed.has(entry)) throw new Error('A coupon can be redeemed only once');
    this.redeemed.add(entry);
  }
}
`,
};

export const ON_MAIN = { 'src/cart.ts': `export const CURRENCY = 'EUR';\n\n${cart()}` };
