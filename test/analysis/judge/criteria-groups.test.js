import { isOpenToModel } from '../../../src/analysis/judge/criteria-groups.ts';
import { rowDefaults } from '../../../src/domain/verdict.ts';

test('a model is not asked about a criterion that a failed test may be about', () => {
  const row = { ...rowDefaults(), text: 'An expired coupon is refused', status: 'manual', evidence: [] };
  expect(['match', 'test'].map((basis) => isOpenToModel({ ...row, basis }))).toEqual([true, false]);
});
