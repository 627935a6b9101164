// The demo's ticket, commits and test report.

export const TICKET = {
  title: 'Coupons at checkout',
  criteria: [
    'Coupon codes ignore letter case',
    'A customer can redeem a coupon only once',
    'Coupons expire after 30 days',
    'Expired coupons are purged every night',
    'QA signs off on staging',
  ],
};

const app = (imports, lines) => `import { every, route } from './server';
${imports}
route('GET /health', () => 'ok');
every('night', () => console.log('Backing up'));
${lines}`;

const coupons = (lifetime) => `const COUPON_LIFETIME_SECONDS = ${lifetime};

export interface Coupon {
  discount: number;
  issuedAt: number;
  redeemedBy: Set<string>;
}

export const coupons = new Map<string, Coupon>();

export function findCoupon(code: string): Coupon | undefined {
  return coupons.get(code.toLowerCase());
}

function isExpired(coupon: Coupon): boolean {
  return Date.now() / 1000 - coupon.issuedAt > COUPON_LIFETIME_SECONDS;
}

export function redeemCoupon(customer: string, code: string): number {
  const coupon = findCoupon(code);
  if (!coupon || isExpired(coupon)) return 0;
  if (coupon.redeemedBy.has(customer)) throw new Error('A coupon can be redeemed only once');
  coupon.redeemedBy.add(customer);
  return coupon.discount;
}

export function purgeExpiredCoupons(): void {
  for (const [code, coupon] of coupons) if (isExpired(coupon)) coupons.delete(code);
}
`;

const REDEEM = "route('POST /coupons', ({ customer, code }) => redeemCoupon(customer, code));\n";
const TITLE = 'finds a coupon code in any letter case';

export const BASE = {
  'package.json': '{ "name": "shop", "private": true }\n',
  'src/app.ts': app('', ''),
  'src/server.ts': "export { every, route } from 'tiny-server';\n",
};

export const FIRST_PUSH = {
  'src/app.ts': app("import { redeemCoupon } from './coupons';\n", REDEEM),
  'src/coupons.ts': coupons('30 * 3600'),
  'test/coupons.test.ts': `import { coupons, findCoupon } from '../src/coupons';

test('${TITLE}', () => {
  coupons.set('spring', { discount: 5, issuedAt: 0, redeemedBy: new Set() });
  expect(findCoupon('SPRING')?.discount).toBe(5);
});
`,
};

export const SECOND_PUSH = {
  'src/app.ts': app(
    "import { purgeExpiredCoupons, redeemCoupon } from './coupons';\n",
    `${REDEEM}every('night', purgeExpiredCoupons);\n`,
  ),
  'src/coupons.ts': coupons('30 * 24 * 3600'),
};

export const TEST_REPORT = `<testsuite><testcase classname="test/coupons.test.ts" name="${TITLE}"/></testsuite>`;

export const ON_MAIN = { 'src/currency.ts': "export const CURRENCY = 'EUR';\n" };
