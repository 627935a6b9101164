import { searchesForMissing } from '../../../src/analysis/rules/already-met.ts';
import { useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();

const STOCK = 'export function restock(item) {\n  warehouse.shelves.restock(item.barcode);\n}\n';
const cancel = (line) => `export function cancelOrder(order) {\n  ${line}\n  save(order);\n}\n`;
const TICKET = {
  title: 'Cancel an order',
  criteria: ['A cancelled order is refunded', 'Warehouse shelves are restocked by barcode'],
};
const REFUNDING = cancel('order.cancelled = refund(order);');

test('a criterion that older code meets says so, and where', async () => {
  const change = await gathered({ 'a.ts': STOCK + cancel('') }, { 'a.ts': STOCK + REFUNDING });
  expect(judge(TICKET, change).rows[1]).toMatchObject({
    status: 'manual',
    reason: 'The change leaves it alone, but `restock` at `a.ts:1` seems to meet it already.',
  });
});

test('files that are named after a missing criterion are asked for', async () => {
  const base = { 'a.ts': cancel(''), 'src/warehouse.ts': STOCK, 'src/tax.ts': 'export const tax = 1;\n' };
  const change = await gathered(base, { 'a.ts': REFUNDING });
  const findings = judge(TICKET, change);
  expect(findings.statuses).toEqual(['evidenced', 'missing']);
  expect(searchesForMissing(findings, { change })).toContainEqual({
    word: 'barcode',
    paths: ['src/warehouse.ts'],
    most: 2,
  });
});
