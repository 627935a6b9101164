import { decideWrite } from '../../../src/jobs/markers/publish-rule.ts';

const THRESHOLDS = { score_threshold: 5, confidence_threshold: 0.2 };
const row = (changes) => ({ rows: [{ id: 'a', status: 'evidenced', cited: 'x', ...changes }] });
const SAID = { commit: '1', files: 'f', question: 'q', ...row(), score: 50, confidence: 0.7, asked: 0 };
const PUSHED = { commit: '2', files: 'g' };

test.each([
  ['nothing changed', {}, false],
  ['a push changed no finding', PUSHED, false],
  ['a rebase changed a citation', { commit: '2', ...row({ cited: 'y' }) }, false],
  ['a push changed a citation', { ...PUSHED, ...row({ cited: 'y' }) }, true],
  ['a push changed a status', { ...PUSHED, ...row({ status: 'partial' }) }, true],
  ['a push started CI again', { ...PUSHED, ...row({ status: 'unchecked', awaitsCi: true }), score: null }, false],
  ['the score moved by the threshold', { score: 55 }, false],
  ['the score moved past it', { score: 44 }, true],
  ['the score became null', { score: null }, true],
  ['confidence moved by the threshold', { confidence: 0.9 }, false],
  ['confidence moved past it', { confidence: 0.49 }, true],
  ['a criterion was edited', row({ id: 'b' }), true],
  ['the ticket was swapped', { question: 'r' }, true],
  ['a maintainer asked', { asked: 1 }, true],
])('only news is written: %s', (_, changes, write) => {
  expect(decideWrite(SAID, { ...SAID, ...changes }, THRESHOLDS).write).toBe(write);
});

test('an unchecked row that is settled is news', () => {
  expect(decideWrite({ ...SAID, ...row({ status: 'unchecked' }) }, SAID, THRESHOLDS)).toEqual({
    write: true,
    reason: 'settled',
  });
});
