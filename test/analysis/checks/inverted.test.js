import { testDeliveries } from './support.js';

const CHECKED = 'evidenced (checked)';
const LONG = 'A coupon longer than 90 days is refused';
const FIFTH = 'The 5th failed coupon attempt locks the member';
const CAP = 'A member holds at most 3 coupons';
const ONLY = 'Only managers can void a coupon';
const ROUTE = (roles) => `route('POST', '/coupons/void', [${roles}], coupon.void);`;

testDeliveries([
  [LONG, 'ts', 'if (coupon.days > 90) throw new Refused();', CHECKED],
  [LONG, 'ts', 'if (!(coupon.days <= 90)) throw new Refused();', CHECKED],
  [LONG, 'ts', 'if (coupon.days >= 90) throw new Refused();', 'puts exactly 90 on the wrong side'],
  [LONG, 'ts', 'if (coupon.days < 90) throw new Refused();', 'contradicted (inverted): `redeem` acts below 90 days'],
  [FIFTH, 'py', 'coupon.failed += 1\nif coupon.failed >= 5:\n    lock(member)', CHECKED],
  [FIFTH, 'py', 'coupon.failed += 1\nif coupon.failed > 5:\n    lock(member)', 'needs `>=`'],
  [CAP, 'ts', 'if (member.coupons.length >= 3) return;\nmember.coupons.push(coupon);', CHECKED],
  [CAP, 'ts', 'if (member.coupons.length > 3) return;\nmember.coupons.push(coupon);', 'contradicted (inverted)'],
  ['The coupon list excludes expired ones', 'ts', 'member.coupons = all.filter((each) => !each.expired);', CHECKED],
  [
    'The coupon list excludes expired ones',
    'ts',
    'member.coupons = all.filter((each) => each.expired);',
    'the opposite',
  ],
  ['When the coupon is shared, a bonus is granted', 'ts', 'if (!coupon.shared) grantBonus(member);', 'the opposite'],
  ['Coupons are sorted newest first', 'ts', 'member.coupons.sort((a, b) => b.at - a.at);', CHECKED],
  [
    'Coupons are sorted newest first',
    'py',
    'member.coupons.sort(key=lambda each: each.at)',
    'sorts in ascending order',
  ],
  [ONLY, 'ts', ROUTE("'manager', 'admin'"), CHECKED],
  [
    ONLY,
    'ts',
    ROUTE("'manager', 'cashier'"),
    'admits `manager` and `cashier`, but the criterion allows only “managers”',
  ],
]);
