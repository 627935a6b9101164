import { ServiceError } from '../../../src/domain/errors.ts';
import { afterFailure } from '../../../src/state/queue/outcome.ts';

const settings = { attempts: 20, backoffSeconds: 10 };

test('the back-off doubles up to an hour', () => {
  const waits = [1, 2, 3, 19].map((attempt) => afterFailure(new Error('broken'), attempt, settings).retryInMs);
  expect(waits).toEqual([10_000, 20_000, 40_000, 3_600_000]);
});

test('in an outage it doubles only up to five minutes, however many attempts have failed', () => {
  expect(afterFailure(new ServiceError('jira', 'unavailable', 'down'), 5000, settings).retryInMs).toBe(300_000);
});
