import { checkOn, reportOn, statusesIn } from './reading.js';

/** The statuses of the shop's four criteria, where these are delivered or confirmed. */
export function statusesFor(delivered, confirmed = []) {
  const unmet = (number) => (number === 4 ? 'manual' : 'missing');
  const met = (number) => (delivered.includes(number) ? 'evidenced' : unmet(number));
  return [1, 2, 3, 4].map((number) => (confirmed.includes(number) ? 'confirmed' : met(number)));
}

/** Whatever happened: one current comment, a current check, and no check left hanging. */
export function expectCurrent(pull, statuses) {
  expect(statusesIn(reportOn(pull).body)).toEqual(statuses);
  expect(statusesIn(checkOn(pull).summary)).toEqual(statuses);
  expect(pull.repository.checkRuns.filter((run) => run.ours && run.status !== 'completed')).toEqual([]);
}

export const creates = (github, pull) =>
  github.writes.filter(
    ({ method, path }) => method === 'POST' && path === `/repos/${pull.repository.name}/issues/${pull.number}/comments`,
  );
