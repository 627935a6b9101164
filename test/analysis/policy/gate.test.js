import { checkResultOf } from '../../../src/analysis/policy/gate.ts';
import { parseRepositorySettings } from '../../../src/domain/settings/repository.ts';

function conclusionFor(statuses, { mode = 'enforce', min_score, partial = false, basis = 'match', ...facts } = {}) {
  const criteria = statuses.map((status, index) => ({ number: index + 1, status, origin: 'stated', basis }));
  const tickets = [{ key: 'SHOP-1', criteria, partial, error: null }];
  const settings = { ...parseRepositorySettings([]), mode, min_score };
  return checkResultOf({ tickets, settings, objections: [], acceptedBy: null, approvedBy: [], ...facts }, '')
    .conclusion;
}

test.each([
  [['evidenced', 'confirmed', 'waived'], 'success', 'success'],
  [['evidenced', 'manual'], 'action_required', 'success'],
  [['manual', 'unchecked'], 'action_required', 'action_required'],
  [['evidenced', 'evidenced', 'evidenced', 'evidenced', 'missing'], 'failure', 'failure'],
  [['partial', 'unchecked'], 'failure', 'failure'],
  [[], 'action_required', 'action_required'],
])('%j is %s, and %s once another maintainer approves', (statuses, alone, approved) => {
  expect(conclusionFor(statuses)).toBe(alone);
  expect(conclusionFor(statuses, { approvedBy: ['maya'] })).toBe(approved);
});

test.each([
  [['evidenced', 'missing'], 'success'],
  [['evidenced', 'missing', 'manual'], 'action_required'],
  [['evidenced', 'contradicted'], 'failure'],
  [['missing', 'manual'], 'failure'],
])('an accepted part of a ticket with %j is %s', (statuses, conclusion) => {
  expect(conclusionFor(statuses, { partial: true, acceptedBy: 'maya' })).toBe(conclusion);
});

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
])('%j under min_score %i is %s when enforced, and never blocks as advice', (statuses, min_score, conclusion) => {
  expect(conclusionFor(statuses, { min_score })).toBe(conclusion);
  expect(conclusionFor(statuses, { min_score, mode: 'advise' })).toBe(conclusion === 'success' ? 'success' : 'neutral');
});

test('an accepted part of a ticket may leave work for later, but not a required test', () => {
  const part = { partial: true, acceptedBy: 'maya' };
  expect(conclusionFor(['evidenced', 'partial'], part)).toBe('success');
  expect(conclusionFor(['evidenced', 'partial'], { ...part, basis: 'test' })).toBe('failure');
});
