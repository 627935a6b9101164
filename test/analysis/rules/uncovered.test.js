import { useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();

const ORDERS =
  "export const STATES = ['open', 'archived'];\nexport const BLANK = { name: '', phone: '', passport: '' };\n";
const cancel = (...lines) => ({
  'src/orders.ts': `${ORDERS}\n\n\n\n\n\n\n\n\n\n\nexport function cancelOrder(order, buyer) {\n${lines.map((line) => `  ${line}\n`).join('')}  save(order);\n}\n`,
});
const REFUND = 'payments.refund(order.paid);';
const NOTIFY = 'mailer.send(buyer.address, order);';

async function rowsOf(criteria, ...lines) {
  const change = await gathered(cancel(), cancel('order.cancelled = buyer.cancelledOrder = true;', ...lines));
  return judge({ title: 'Cancel an order', criteria }, change).rows.map(({ status, reason }) => `${status}: ${reason}`);
}

test('each clause needs code of its own', async () => {
  const both = ['A cancelled order is refunded and the buyer is notified'];
  expect(await rowsOf(both, REFUND, NOTIFY)).toEqual([expect.stringMatching(/^evidenced/)]);
  expect(await rowsOf(both, REFUND)).toEqual([
    expect.stringMatching(/^manual.*no changed code does what “is notified”/),
  ]);
});

test('a word that the codebase uses, and that the change leaves out, is no paraphrase', async () => {
  const [known] = await rowsOf(['The order is refunded and it is archived'], REFUND);
  const [unknown] = await rowsOf(['The order is refunded and it is shelved'], REFUND);
  expect(known).toMatch(/^manual.*no changed code has “archived”/);
  expect(unknown).toMatch(/^evidenced/);
});

test('an item that is left out of a list is named', async () => {
  const criteria = ["Cancelling wipes the buyer's address, phone, photo and passport"];
  const [row] = await rowsOf(criteria, "wipe(buyer, ['address', 'phone', 'photo']);");
  expect(row).toMatch(/^manual.*“passport”/);
});

test("a forgotten criterion does not ride on its neighbour's code", async () => {
  const rows = await rowsOf(['A cancelled order is refunded', 'A cancelled order frees its courier slot'], REFUND);
  expect(rows.map((row) => row.split(':')[0])).toEqual(['evidenced', expect.stringMatching(/manual|missing/)]);
});

test('an exemption needs a condition on those whom it exempts', async () => {
  const criteria = ['A cancelled order costs a penalty', 'Premium buyers never pay the penalty'];
  const [, exempt] = await rowsOf(criteria, "if (buyer.tier !== 'gold') penalty(order);");
  const [, charged] = await rowsOf(criteria, 'penalty(order);');
  expect([exempt, charged]).toEqual([expect.stringMatching(/^evidenced/), expect.stringMatching(/^manual/)]);
});
