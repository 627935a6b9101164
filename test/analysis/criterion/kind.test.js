import { kindOf } from '../../../src/analysis/criterion/kind.ts';
import { signalsNeeded } from '../../../src/analysis/signals.ts';

const EXAMPLES = {
  ci: [
    'All tests pass',
    'CI is green',
    'The build succeeds on Linux',
    'No new lint warnings',
    'Existing tests still pass',
    'CI must pass',
    'bun run check . passes when formatting is touched',
    '`cargo clippy` is clean',
    'The app builds without warnings',
  ],
  review: ['Code reviewed', 'The PR is approved by two maintainers', 'At least one approval', 'Peer review completed'],
  person: [
    'QA signs off on staging',
    'Manually tested on an iPhone',
    'The product owner accepts the story',
    'Deployed to staging',
    'The page matches the Figma',
    'The support team is informed',
    'Works in Chrome, Firefox and Safari',
    'The code is clean and maintainable',
    'Investigate why the build is slow',
    'The root cause is identified',
    'Marketing has approved the terms',
    'Contracts are signed before go-live',
    'Works on macOS and Windows',
    'The package is published to npm',
  ],
  measurement: ['The page loads in under 2 seconds', 'p95 latency stays below 200 ms', 'Test coverage is at least 80%'],
  unchanged: ['The old export remains unchanged', 'No regressions in search', 'Existing links continue to work'],
  tests: [
    'Unit tests cover the parser',
    'Add a regression test',
    'The new route is covered by tests',
    'New tests are written and pass',
    'Tests added',
  ],
  docs: [
    'The API guide covers coupons',
    'Update the README',
    'The flag is documented',
    'Changelog entry added',
    'Documentation is updated',
  ],
  comments: ['Public functions have docstrings', 'JSDoc is added'],
  removal: ['Remove the `legacyTotal` helper', 'The old banner is removed', '`oldFlag` no longer exists'],
  prohibition: ['Passwords are never logged', 'Do not use `eval`', 'No new dependencies'],
  behaviour: [
    'A manager can approve a refund',
    'Orders that have been approved are exported nightly',
    'The post is published to the feed',
    'Expired coupons return 410',
    'When the build passes, a badge is shown',
    'The message says "All tests pass"',
    'A manager approves an expense',
    'Users can upload a document',
    'The test mode uses a sandbox key',
    'Guests cannot open the admin page',
    'An order is marked as reviewed',
  ],
};

test.each(Object.entries(EXAMPLES).flatMap(([kind, texts]) => texts.map((text) => [text, kind])))(
  '"%s" is of the kind %s',
  (text, kind) => {
    expect(kindOf(text)).toBe(kind);
  },
);

test('CI and reviews are read only for criteria that depend on them', () => {
  const needs = (...texts) => signalsNeeded(texts.map((text) => ({ text, code: [] })));
  expect(needs('Expired coupons return 410', 'Tests added')).toEqual({ ci: false, reviews: false });
  expect(needs('Tests cover the parser; lint passes')).toEqual({ ci: true, reviews: false });
  expect(needs('Code reviewed')).toEqual({ ci: false, reviews: true });
});
