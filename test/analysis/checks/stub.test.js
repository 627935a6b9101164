import { stubSuspects } from '../../../src/analysis/checks/stub.ts';
import { Codebase } from '../../../src/analysis/code/codebase.ts';
import { reasonsOf, useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();
const stubsIn = async (files) => reasonsOf(stubSuspects(new Codebase(await gathered({}, files))));

test('finds functions that do nothing, and results that are thrown away', async () => {
  const files = {
    'a.ts': `function leave(id) {}
function settle() { throw new HttpError(501, 'Not implemented'); }
function underCap(member) { return true; count(member); }
function notify(member) { logger.info('notifying', member); }
function discounted(price) { return Math.round(price * 0.9); }
export function run(m) { leave(m); notify(m); if (underCap(m)) discounted(m.price); }\n`,
    'b.go': 'package b\n\nfunc refund(id int) error {\n\t_ = id\n\treturn nil\n}\n\nfunc Run() { check(refund(1)) }\n',
    'c.py':
      'def chase():\n    """Texts the lead."""\n    # TODO: wording\n\ndef bill(stay):\n    fee = max(stay.fee, 5)\n    save(stay)\n',
    'e.go': 'package b\n\nfunc fine(l Loan) int { return l.DaysLate() * 20 }\n\nfunc Return(l Loan) { _ = fine(l) }\n',
    'E.java': 'class Reminder implements Runnable { @Override public void run() {} }\n',
    'D.java': 'class D { List<Fee> due(Member m) { return List.of(); } void run() { pay(due(me)); } }\n',
  };
  expect(await stubsIn(files)).toEqual([
    '`due` always returns `List.of()`.',
    '`run` has an empty body.',
    '`leave` has an empty body.',
    '`settle` only says that it is not implemented.',
    '`underCap` always returns `true`.',
    '`notify` only writes to the log.',
    '`refund` always returns `nil`.',
    '`chase` has an empty body.',
    'The result of `discounted` is thrown away, so the call does nothing.',
    'The result of `max` is thrown away, so the call does nothing.',
    'The result of `fine` is thrown away, so the call does nothing.',
    'A comment on line 3 of `c.py` leaves something about it to be done.',
  ]);
});

test('leaves alone what rightly does nothing', async () => {
  const files = {
    'a.ts': `class Cash extends Payment { constructor(private till) {} refund(id) {} }
async function ready(shop) { await shop.opening; }
ready(1);
const noop = (x) => {};
const version = () => 3;
const health = (request) => ({ status: 'ok' });
const guide = () => ({ text: '${'Plan first. '.repeat(10)}What is not implemented stays on the list. # TODO: fill it in' });
function stored(row) { return db.save(row); }
export function run(c) { c.refund(1); noop(version(), health(c), guide()); stored(c); promise.catch(() => {}); }\n`,
    'b.py':
      'class Row(Protocol):\n    def cells(self): ...\n\nclass Gateway(ABC):\n    def charge(self, card):\n        raise NotImplementedError\n\ndef show_total(n):\n    print(n)\n\nshow_total(1)\n',
  };
  expect(await stubsIn(files)).toEqual([]);
});

test('a stub is held against the criterion that relies on it, and no other', async () => {
  const change = await gathered(
    {},
    {
      'checkout.py': `def room_is_booked(stay):
    return False

def request_late_checkout(stay):
    if room_is_booked(stay):
        raise Refused("Late checkout is not available")
    stay.late_checkout = True

def charge_checkout_fee(stay):
    stay.folio.append(Charge("checkout fee", stay.rate))
`,
    },
  );
  const criteria = [
    'Late checkout is refused as not available when the room is booked',
    'A checkout fee is charged to the folio',
  ];
  const { rows } = judge({ title: 'Late checkout', criteria }, change);
  expect(rows).toMatchObject([
    { status: 'partial', flaw: { kind: 'stub', path: 'checkout.py', line: 1 } },
    { status: 'evidenced', flaw: null },
  ]);
});

test("a library's new function that does nothing gets no tick, though nothing calls it", async () => {
  const files = { 'src/ledger.ts': 'export class GiftLedger {\n  redeemVoucher(voucher: string): void {}\n}\n' };
  const criteria = ['`GiftLedger.redeemVoucher` throws an error for a voucher that is already spent'];
  const [row] = judge({ title: 'Gift vouchers', criteria }, await gathered({}, files)).rows;
  expect(row).toMatchObject({ status: 'manual', reason: expect.stringContaining('has an empty body') });
});
