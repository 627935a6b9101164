import { unwiredSuspects } from '../../../src/analysis/checks/unwired.ts';
import { Codebase } from '../../../src/analysis/code/codebase.ts';
import { reasonsOf, useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();
const unwiredIn = async (...files) => reasonsOf(unwiredSuspects(new Codebase(await gathered(...files))));

const PROGRAMS = {
  'web/app.ts': 'start();\n',
  'inn/app.py': 'start()\n',
  'api/main.go': 'package main\n',
  'jvm/App.java': 'class App {}\n',
};
const PURGE =
  'export function purgeExpiredCoupons(store) {\n  store.delete(store.coupons.filter(isExpired));\n}\nconst isExpired = (coupon) => coupon.ends < Date.now();\n';

test('finds new code that nothing reaches, and names the start of each chain', async () => {
  const before = { ...PROGRAMS, 'inn/desk.py': 'def show(stay):\n    send(stay)\n\nshow(first)\n' };
  const after = {
    'api/fees.go': 'package main\n\nfunc (s *Shop) WaiveFee() { s.fee = 0 }\n',
    'inn/desk.py': 'def show(stay, count=None):\n    send(stay, count)\n\nshow(first)\n',
    'inn/gifts.py': 'from .web import route\n\n@route("/gifts")\ndef list_gifts(app):\n    return app.gifts\n',
    'jvm/Fees.java': 'interface Fees { void expire(); }\n',
    'jvm/Till.java': '@Service class Till implements Fees { @Override public void expire() { rows.clear(); } }\n',
    'web/holds.ts': "export const router = Router();\nrouter.post('/holds', (q) => { return hold(q); notify(q); });\n",
    'web/purge.ts': PURGE,
    'web/purge.test.ts':
      "import { purgeExpiredCoupons } from './purge';\nit('purges', () => purgeExpiredCoupons(store));\n",
  };
  expect(await unwiredIn(before, after)).toEqual([
    '`WaiveFee` is new, and nothing calls or registers it.',
    '`Till.expire` is new, and nothing calls or registers it.',
    '`purgeExpiredCoupons` is new, and only tests call it.',
    '`inn/gifts.py` registers its handlers when it is imported, and no code that was read imports it.',
    '`router` is new, and nothing uses it, so its handlers never run.',
    '`show` has the new parameter `count`, and no caller that was read passes it.',
    'Line 2 can never run: it follows a return, or its condition is always false.',
  ]);
});

test('what a framework calls, a package exports, a method overrides or old code names counts as reached', async () => {
  const before = {
    ...PROGRAMS,
    'api/run.go': 'package main\n\nfunc run(job Job) { job.Perform() }\n',
    'inn/jobs.yml': 'nightly: inn.jobs.sweep_rooms\n',
    'web/lib/index.ts': "export * from './money';\n",
  };
  const after = {
    'api/job.go':
      'package main\n\nfunc (p Purge) Perform() { p.all() }\nfunc (p Purge) String() string { return p.name }\n',
    'inn/jobs.py': 'def sweep_rooms():\n    go()\n\nclass Rooms(View):\n    def get(self):\n        return go()\n',
    'inn/verbs.py': 'def add_guest():\n    go()\n\nglobals()[f"add_{kind}"]()\n',
    'jvm/Job.java': '@Component class Job { @Scheduled(cron = "0 0 * * * *") void tick() { go(); } }\n',
    'net/Program.cs': 'services.AddSingleton<Clock>();\nclass Clock { public Clock() { Start(); } }\n',
    'web/lib/money.ts': 'export function inCents(n) { return n * 100; }\n',
    'web/app.ts': "import { purgeExpiredCoupons as purge } from './purge';\nscheduler.daily(purge);\n",
    'web/purge.ts': PURGE,
  };
  expect(await unwiredIn(before, after)).toEqual([]);
});

test("a library's public function needs no caller, but its private one does", async () => {
  const after = {
    'money.go': 'package money\n\nfunc Round(n int) int { return n }\nfunc floor(n int) int { return n }\n',
  };
  expect(await unwiredIn({}, after)).toEqual(['`floor` is new, and nothing calls or registers it.']);
});

describe('a criterion whose code nothing calls', () => {
  const rowFor = (text, change) => judge({ title: 'Purge expired coupons', criteria: [text] }, change).rows[0];

  test('is partial, unless it asks only for the function', async () => {
    const change = await gathered({ ...PROGRAMS, 'web/purge.ts': '\n' }, { 'web/purge.ts': PURGE });
    const flaw = { kind: 'unwired', path: 'web/purge.ts', line: 1 };
    expect(rowFor('Expired coupons are purged', change)).toMatchObject({ status: 'partial', flaw });
    expect(rowFor('Add a helper that purges expired coupons', change).status).toBe('evidenced');
  });

  test('goes to a person where its whole file is new and unused, since a later change may use it', async () => {
    const change = await gathered(PROGRAMS, { 'web/purge.ts': PURGE });
    expect(rowFor('Expired coupons are purged', change)).toMatchObject({ status: 'manual', flaw: null });
  });

  test('does not take down its neighbours, which share its words and have code that runs', async () => {
    const coupons = `export const find = (code) => coupons.get(code.toLowerCase());
export const isExpired = (coupon) => Date.now() - coupon.issuedAt > 30 * DAY;
export function purgeExpiredCoupons() {
  for (const [code, coupon] of coupons) if (isExpired(coupon)) coupons.delete(code);
}\n`;
    const app = "import { find, isExpired } from './coupons';\nstart((typed) => isExpired(find(typed)));\n";
    const change = await gathered(PROGRAMS, { 'web/coupons.ts': coupons, 'web/app.ts': app });
    const criteria = ['Coupon codes ignore letter case', 'Coupons expire after 30 days', 'Expired coupons are purged'];
    const { rows } = judge({ title: 'Coupons', criteria }, change);
    expect(rows.map(({ reason }) => reason.includes('nothing calls'))).toEqual([false, false, true]);
  });

  test('goes to a person where an excluded file may hold the call', async () => {
    const after = { 'web/purge.ts': PURGE, 'web/secret.ts': 'purgeExpiredCoupons();\n' };
    const change = await gathered({ ...PROGRAMS, 'web/purge.ts': '\n' }, after, { exclude: ['web/secret.ts'] });
    expect(rowFor('Expired coupons are purged', change)).toMatchObject({ status: 'manual', flaw: null });
  });
});
