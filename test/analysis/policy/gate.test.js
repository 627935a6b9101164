import { outcomeOf } from '../../../src/analysis/policy/gate.ts';
import { parseRepositorySettings } from '../../../src/domain/settings/repository.ts';

function conclusionFor(statuses, mode, min_score = 80) {
  const criteria = statuses.map((status, index) => ({ number: index + 1, status, origin: 'stated', basis: 'match' }));
  const tickets = [{ key: 'SHOP-1', criteria, partial: false, error: null }];
  const settings = { ...parseRepositorySettings(null), mode, min_score };
  return outcomeOf({ tickets, settings, objections: [], acceptedBy: null }, '').conclusion;
}

test.each([
  [['evidenced', 'confirmed', 'manual', 'waived'], 80, 'success'],
  [['evidenced', 'partial'], 75, 'success'],
  [['evidenced', 'partial'], 76, 'failure'],
  [['evidenced', 'unchecked'], 50, 'success'],
  [['evidenced', 'unchecked'], 80, 'action_required'],
  [['missing', 'unchecked'], 80, 'failure'],
  [['evidenced', 'contradicted'], 0, 'failure'],
  [['manual'], 0, 'action_required'],
  [[], 0, 'action_required'],
])('%j under min_score %i is %s when enforced, and never blocks as advice', (statuses, least, conclusion) => {
  expect(conclusionFor(statuses, 'enforce', least)).toBe(conclusion);
  expect(conclusionFor(statuses, 'advise', least)).toBe(conclusion === 'success' ? 'success' : 'neutral');
});
