import { carryOver } from '../../../src/analysis/policy/earlier-pulls.ts';
import { rowDefaults } from '../../../src/domain/verdict.ts';

const EARLIER = { key: 'acme/shop#1', rows: [{ id: 'a', status: 'evidenced', confidence: 0.9, evidence: [] }] };
const flawOf = (kind) => ({ kind, path: 'a.ts', line: 1 });

test.each([
  ['partial', null, { status: 'evidenced', flaw: null }],
  ['missing', flawOf('words-only'), { status: 'evidenced', flaw: null }],
  ['partial', flawOf('logic'), { status: 'evidenced', flaw: null }],
  ['partial', flawOf('flag-off'), { status: 'partial', flaw: flawOf('flag-off') }],
  ['manual', flawOf('stub'), { status: 'manual', flaw: flawOf('stub') }],
])('after an earlier delivery, a row that is %s with the flaw %j becomes %j', (status, flaw, expected) => {
  const row = { ...rowDefaults(), id: 'a', text: 'Coupons expire', origin: 'stated', basis: 'match', status, flaw };
  expect(carryOver(row, [EARLIER], { inPrivate: true, enforce: true })).toMatchObject(expected);
});
