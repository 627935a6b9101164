import { testDeliveries } from './support.js';

const CHECKED = 'evidenced (checked)';
const LIFE = 'A coupon expires after 30 days';
const FEE = 'Redeeming a coupon costs a $2.50 fee';
const FULL = 'A used coupon is refused with a 409 and "That coupon is used"';
const MAIL = 'The coupon owner gets an email stating the amount and the date';

testDeliveries([
  [LIFE, 'ts', 'const COUPON_LIFE = 30 * 24 * 3600;\n\ncoupon.expires = now() + COUPON_LIFE;', CHECKED],
  [LIFE, 'ts', 'const LIFE_SECONDS = 30 * 3600;\n\ncoupon.expires = now() + LIFE_SECONDS;', 'is 30 hours, but'],
  [LIFE, 'py', 'LIFE_DAYS = 30\n\ncoupon.expires = now() + timedelta(days=LIFE_DAYS)', CHECKED],
  [LIFE, 'py', 'LIFE_DAYS = 30\n\ncoupon.expires = now() + timedelta(hours=LIFE_DAYS)', 'contradicted (value)'],
  [LIFE, 'go', 'coupon.Expires = now().Add(30 * 24 * time.Hour)', CHECKED],
  [LIFE, 'go', 'coupon.Expires = now().Add(30 * time.Hour)', '30 hours, but the criterion says 30 days.'],
  [LIFE, 'java', 'coupon.expires = now().plus(Duration.ofDays(14));', 'has 14 days'],
  [FEE, 'ts', 'const FEE_CENTS = 250;\n\ncharge(coupon, FEE_CENTS);', CHECKED],
  [FEE, 'ts', 'const FEE = 2.5;\nfunction charge(coupon, cents) { pay(cents); }\n\ncharge(coupon, FEE);', '2.5 cents'],
  ['A coupon takes 20% off the price', 'ts', 'coupon.price = member.price * 0.8;', CHECKED],
  [
    'Coupons shorter than 4 days or longer than 90 days are refused',
    'py',
    'if coupon.days < 4:\n    raise Refused()',
    '`90 days` is nowhere',
  ],
  [FULL, 'ts', "if (coupon.used) throw new HttpError(409, 'That coupon is used');", CHECKED],
  [FULL, 'java', 'if (coupon.used) throw new ConflictException("That coupon is used");', CHECKED],
  [
    FULL,
    'py',
    'class Used(Exception):\n    status = 409\n\nif coupon.used:\n    raise Used("That coupon is used")',
    CHECKED,
  ],
  [
    FULL,
    'ts',
    "if (coupon.gone) fail(409);\nif (coupon.used) throw new HttpError(400, 'That coupon is used');",
    'answers 400',
  ],
  [FULL, 'ts', "if (coupon.used) throw new HttpError(409, 'Try another one');", 'says `Try another one`'],
  [
    'The `-c` option works like `--coupon`',
    'ts',
    "program.option('-k, --coupon <code>');",
    'has `-k`, but the criterion says `-c`',
  ],
  ['The coupon prompt defaults to no', 'ts', 'coupon.prompt = ask({ initial: true });', 'contradicted (value)'],
  [MAIL, 'ts', 'mailer.send(coupon.owner, `You got ${coupon.amount} on ${coupon.date}`);', 'evidenced'],
  [MAIL, 'ts', 'mailer.send(coupon.owner, `You got ${coupon.amount} on that date`);', 'fills in fewer values'],
]);
