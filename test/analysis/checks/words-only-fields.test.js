import { useGatheredChanges } from '../code/support.js';
import { judge } from '../support.js';

const gathered = useGatheredChanges();
const source = (field, redeem, price) => ({
  'shop.go': `package shop

type Visit struct {
\tPlate string
${field}}

func Redeem(visit *Visit) {
${redeem}\tsave(visit)
}

func Price(visit *Visit) int {
\treturn rate(stay(visit)${price})
}
`,
});
const TICKET = { title: 'Redeem vouchers', criteria: ['Redeeming a voucher gives 2 hours of credit'] };

test.each([
  ['', 'manual: `Credit` is a new field that is set, and that nothing reads.'],
  [' - visit.Credit', 'evidenced'],
])('a new field must be read as well as set: price%j', async (price, expected) => {
  const after = source('\tCredit time.Duration\n', '\tvisit.Credit += 2 * time.Hour\n', price);
  const [{ status, reason }] = judge(TICKET, await gathered(source('', '', ''), after)).rows;
  expect(`${status}: ${reason}`).toContain(expected);
});
