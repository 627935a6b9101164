import { ServiceError } from '../../../src/domain/errors.ts';
import { afterFailure, afterLostLease } from '../../../src/state/queue/outcome.ts';

const settings = { attempts: 20, backoffSeconds: 10 };

test('the back-off doubles up to an hour', () => {
  const waits = [1, 2, 3, 19].map((attempt) => afterFailure(new Error('broken'), attempt, settings).retryInMs);
  expect(waits).toEqual([10_000, 20_000, 40_000, 3_600_000]);
});

test('a Retry-After holds the key even when the job has failed for good', () => {
  const outcome = afterFailure(new ServiceError('jira', 'unavailable', 'down', 30), 20, settings);
  expect(outcome).toEqual({ retryInMs: null, holdMs: 30_000, free: false });
});

test('a job that kills its worker gets five more last attempts, and then ends', () => {
  expect(afterLostLease(1, settings).retryInMs).toBe(0);
  expect(afterLostLease(24, settings).retryInMs).toEqual(expect.any(Number));
  expect(afterLostLease(25, settings).retryInMs).toBeNull();
});
