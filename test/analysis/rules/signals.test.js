import { judge } from '../support.js';

const NOTHING = { files: [], ignored: [], unread: [], treePaths: [] };
const ruling = (text, signals) => {
  const [{ status, reason }] = judge({ title: 'Coupons', criteria: [text] }, NOTHING, signals).rows;
  return `${status}: ${reason}`;
};

test.each([
  ['CI is green', null, 'manual: Needs CI results, which only a pull request has.'],
  ['CI is green', {}, 'manual: No check has run on this commit.'],
  ['CI is green', { test: 'skipped' }, 'manual: No check has run on this commit.'],
  ['CI is green', { test: 'success', lint: 'pending' }, 'unchecked: Waiting for `lint`.'],
  ['CI is green', { test: 'failure', lint: 'pending' }, 'contradicted: `test` failed.'],
  ['CI is green', { test: 'success', lint: 'success' }, 'evidenced: `lint` and `test` passed.'],
  ['All tests pass', { test: 'success', lint: 'failure' }, 'evidenced: `test` passed.'],
  ['All tests pass', { ci: 'success' }, 'evidenced: `ci` passed.'],
  ['All tests pass', { cla: 'success' }, 'manual: `cla` passed, but no check is named for what this asks.'],
  ['All tests pass', { deploy: 'failure' }, 'manual: `deploy` failed, which may or may not be what this asks about.'],
])('"%s" with the checks %j is %s', (text, runs, expected) => {
  const ci = runs && Object.entries(runs).map(([name, state]) => ({ name, state }));
  expect(ruling(text, { ci })).toBe(expected);
});

test.each([
  ['pending', 'unchecked'],
  ['failure', 'manual'],
])('passed tests beside a workflow that is %s without jobs are %s', (state, expected) => {
  const ci = [
    { name: 'unit', state: 'success' },
    { name: 'Backend', state, wholeWorkflow: true },
  ];
  expect(ruling('All tests pass', { ci })).toMatch(new RegExp(`^${expected}: .*Backend`));
});

test.each([
  ['Code reviewed', null, 'manual: Needs a review, which only a pull request has.'],
  ['Code reviewed', {}, 'unchecked: No approval yet.'],
  ['Code reviewed', { requested: ['maya'] }, 'unchecked: Waiting for a review by `maya`.'],
  ['Code reviewed', { approvedBy: ['maya'] }, 'evidenced: Approved by `maya`.'],
  ['Code reviewed', { approvedBy: ['maya'], changesRequestedBy: ['rita'] }, 'contradicted: `rita` asked for changes.'],
  ['Two approvals', { approvedBy: ['maya'] }, 'partial: Approved by `maya`, but 2 approvals are asked for.'],
])('"%s" with the reviews %j is %s', (text, state, expected) => {
  const reviews = state && { approvedBy: [], changesRequestedBy: [], requested: [], ...state };
  expect(ruling(text, { reviews })).toBe(expected);
});

test("a check's name cannot leave its code span", () => {
  expect(ruling('CI is green', { ci: [{ name: 'a` @all\nb', state: 'failure' }] })).toBe(
    "contradicted: `a' @all b` failed.",
  );
});
