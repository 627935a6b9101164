// Small tickets in several languages. Each step is a criterion, the symbol that should be cited, and its edit.

const edit = (path, from, to) => (files) => ({ ...files, [path]: files[path].replace(from, to) });
const both = (first, second) => (files) => second(first(files));
const add = (path, text) => (files) => ({ ...files, [path]: (files[path] ?? '') + text });

export const COUPONS = {
  title: 'Coupons at checkout',
  base: {
    'README.md': '# Shop\n\nA small shop.\n',
    'src/cart.ts': `export class Cart {
  discount = 0;

  applyCoupon(code: string): void {
    const coupon = coupons.get(code);
    this.discount = coupon?.amount ?? 0;
  }
}
`,
    'src/routes.ts': `export function couponRoute(req, res) {
  const coupon = coupons.get(req.body.code);
  return res.json(coupon);
}
`,
  },
  steps: [
    [
      'Coupon codes ignore letter case',
      'Cart.applyCoupon',
      edit('src/cart.ts', 'get(code)', 'get(code.toLowerCase())'),
    ],
    [
      'A coupon is used once per customer',
      'CouponLedger.redeem',
      both(
        add(
          'src/ledger.ts',
          `export class CouponLedger {
  private used = new Set<string>();

  redeem(customerId: string, coupon: string): boolean {
    const key = customerId + ':' + coupon;
    if (this.used.has(key)) return false;
    this.used.add(key);
    return true;
  }
}
`,
        ),
        add('src/app.ts', 'mount(new CouponLedger().redeem);\n'),
      ),
    ],
    [
      'Expired coupons return 410',
      'couponRoute',
      edit('src/routes.ts', '  return', '  if (coupon.expiresAt < Date.now()) return res.status(410).end();\n  return'),
    ],
    ['The API guide covers coupons', 'Coupons', add('docs/api.md', '# Coupons\n\nPost a code to `/coupons`.\n')],
  ],
};

const LOGIN = {
  title: 'Harden the login',
  description: 'Attackers can guess passwords without limit.',
  base: {
    'app/auth.py': `def login(email, password):
    user = users.find(email)
    if not user.check(password):
        return error(401)
    return session_for(user)


def register(email, password):
    return users.create(email, password)
`,
    'app/session.py': 'def session_for(user):\n    return Session(user.id)\n',
  },
  steps: [
    [
      'An account is locked after 5 failed attempts',
      'login',
      edit(
        'app/auth.py',
        '        return error',
        '        user.failed_attempts += 1\n        if user.failed_attempts >= 5:\n            user.lock()\n        return error',
      ),
    ],
    [
      'Passwords shorter than 12 characters are rejected',
      'register',
      edit(
        'app/auth.py',
        '    return users.create',
        '    if len(password) < 12:\n        raise ValueError("too weak")\n    return users.create',
      ),
    ],
    ['Sessions expire after 30 minutes', 'session_for', edit('app/session.py', 'user.id', 'user.id, expires_in=1800')],
    [
      'Unit tests cover the lockout',
      'test_locks_after_five_failures',
      add(
        'tests/test_auth.py',
        'def test_locks_after_five_failures(user):\n    for _ in range(5):\n        login(user.email, "bad")\n    assert user.locked\n',
      ),
    ],
  ],
};

const EXPORT = {
  title: 'Export orders as CSV',
  description: 'Finance wants the orders in a spreadsheet.',
  base: {
    'cmd/main.go': 'package main\n\nfunc main() {\n\tflag.Parse()\n\trun()\n}\n',
    'orders/list.go': 'package orders\n\nfunc List(db *DB) []Order {\n\torders := db.All()\n\treturn orders\n}\n',
    'CHANGELOG.md': '# Changelog\n',
  },
  steps: [
    [
      'The `--output` flag names the file to write',
      'main',
      edit('cmd/main.go', '\tflag.Parse', '\tflag.StringVar(&outputFile, "output", "", "target")\n\tflag.Parse'),
    ],
    [
      'The CSV starts with a header row',
      'WriteCSV',
      both(
        add(
          'orders/csv.go',
          'package orders\n\nfunc WriteCSV(w *csv.Writer, orders []Order) {\n\theader := []string{"id", "total"}\n\tw.Write(header)\n}\n',
        ),
        edit('cmd/main.go', '\trun()', '\trun(orders.WriteCSV)'),
      ),
    ],
    [
      'Orders are sorted by date, newest first',
      'List',
      edit(
        'orders/list.go',
        '\treturn',
        '\tsort.Slice(orders, func(i, j int) bool { return orders[i].Date.After(orders[j].Date) })\n\treturn',
      ),
    ],
    ['The changelog has an entry', 'Changelog', add('CHANGELOG.md', '\n- Orders can be exported as CSV.\n')],
  ],
};

const UPLOADS = {
  title: 'Profile pictures',
  description: 'As a member I want to upload a picture, so that others recognise me.',
  base: {
    'src/main/java/Avatars.java': `class Avatars {
  void upload(User user, Upload file) {
    store.put(user.id(), file);
  }

  String urlOf(User user) {
    return store.url(user.id());
  }
}
`,
  },
  steps: [
    [
      'Uploads larger than 2 MB are refused',
      'Avatars.upload',
      edit(
        'src/main/java/Avatars.java',
        '    store.put',
        '    if (file.size() > 2 * 1024 * 1024) throw new TooLargeException();\n    store.put',
      ),
    ],
    [
      'Users without an avatar see a placeholder',
      'Avatars.urlOf',
      edit(
        'src/main/java/Avatars.java',
        '    return store',
        '    if (!store.has(user.id())) return PLACEHOLDER_URL;\n    return store',
      ),
    ],
    [
      'A thumbnail is generated for each picture',
      'Thumbnails.create',
      both(
        add(
          'src/main/java/Thumbnails.java',
          'class Thumbnails {\n  Image create(Image picture) {\n    return picture.scaled(64, 64);\n  }\n}\n',
        ),
        edit('src/main/java/Avatars.java', 'user.id(), file)', 'user.id(), new Thumbnails().create(file))'),
      ),
    ],
  ],
};

export const STORIES = [COUPONS, LOGIN, EXPORT, UPLOADS];

export const ticketFor = ({ title, description, steps }) => ({
  title,
  description,
  criteria: steps.map(([text]) => text),
});

export const filesAfter = ({ base }, steps) => steps.reduce((files, [, , apply]) => apply(files), base);
