import { testDeliveries } from './support.js';

const ARCHIVE = 'An expired coupon is archived';
const LOG = "if (coupon.expired) {\n  logger.info('Archiving the expired coupon');\n";

testDeliveries([
  [ARCHIVE, 'ts', `${LOG}}`, 'partial (words-only): `redeem` only logs `Archiving the expired coupon`'],
  [ARCHIVE, 'ts', `${LOG}  archive(coupon);\n}`, 'evidenced'],
  ['Archiving an expired coupon is logged', 'ts', `${LOG}}`, 'evidenced'],
  [
    'A member holds at most 12 coupons',
    'ts',
    'export const MAX_COUPONS = 12;\n\nmember.hold(coupon);',
    '`MAX_COUPONS` is declared, but no code',
  ],
  [
    'The coupon notice gives the discount',
    'py',
    'def notice(coupon, discount):\n    post(coupon)\n\nnotice(coupon, 2)',
    'is given `discount`, and never uses it',
  ],
  [
    'Coupons are pushed with `--no-verify`',
    'ts',
    "push(coupon, '--force', 'Pushes with the --no-verify flag');",
    'only mentioned',
  ],
]);
