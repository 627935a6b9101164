import { withSpecClaims } from '../../../src/analysis/policy/spec-findings.ts';

/** Each pair is what a spec says of a criterion, and the status that analysis gave it. */
function rowsOf(...pairs) {
  const criteria = pairs.map(([claim], id) => ({ id, origin: 'stated', ...claim }));
  const rows = pairs.map(([, status], id) => ({ id, status, basis: 'match', flaw: null, reason: 'As found.' }));
  return withSpecClaims({ tickets: [{ key: 'loans', criteria: rows }] }, [{ key: 'loans', criteria }]).tickets[0]
    .criteria;
}

test('beside criteria, a ticked task has a row only if nothing does it', () => {
  const task = (ref) => ({ ref, ticked: 'task' });
  expect(rowsOf([{ ref: '1.1' }, 'missing'], [task('T1'), 'evidenced'], [task('T2'), 'missing'])).toMatchObject([
    { ref: '1.1', reason: 'As found.' },
    { ref: 'T2', reason: 'Ticked, but nothing in the change does it.' },
  ]);
  expect(rowsOf([task('T1'), 'evidenced'])).toHaveLength(1);
});

test('a scenario with sample data that nothing matches is left to a person, and a plain one is a gap', () => {
  const rows = rowsOf([{ sample: 'script' }, 'missing'], [{}, 'missing']);
  expect(rows.map(({ status }) => status)).toEqual(['manual', 'missing']);
});

test('sample values that the code lacks make no gap, but a scenario that nothing does is one', () => {
  const rows = rowsOf([{ sample: 'values' }, 'partial'], [{ sample: 'values' }, 'missing'], [{}, 'partial']);
  expect(rows.map(({ status }) => status)).toEqual(['manual', 'missing', 'partial']);
});
