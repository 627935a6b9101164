import { InputError, ServiceError } from '../../src/domain/errors.ts';
import { silentLog } from '../../src/domain/log.ts';
import { noMeter } from '../../src/domain/meter.ts';
import { runJob } from '../../src/jobs/run-job.ts';

const KINDS = ['pull', 'ticket', 'commit', 'sweep', 'visibility', 'forget'];
const failure = (kind) => new ServiceError('github', kind, 'failed');

/** Whether the queue is asked to retry a job that does `work`. */
function isRetried(kind, work, run) {
  return runJob({ [kind]: work }, { key: `${kind}:a`, notes: [], ...run }, silentLog, noMeter).then(
    () => false,
    () => true,
  );
}

test.each(KINDS)('a %s job is kept after its last attempt, whether a service or the app failed', async (kind) => {
  for (const error of [failure('unavailable'), failure('unauthorized'), failure('forbidden'), new Error('bug')]) {
    expect(await isRetried(kind, () => Promise.reject(error), { lastAttempt: true })).toBe(true);
  }
});

test.each([
  ['bad input ends a job at once', 'ticket', new InputError('too large'), false, false],
  ['a subject that is not found is asked for again', 'pull', failure('not-found'), false, true],
  ['a subject that stays gone ends its job', 'pull', failure('not-found'), true, false],
  ['a routine that fails its last attempt is left to the schedule', 'routine', failure('unavailable'), true, false],
])('%s', async (_, kind, error, lastAttempt, retried) => {
  expect(await isRetried(kind, () => Promise.reject(error), { lastAttempt })).toBe(retried);
});

test('a job that keeps killing its workers backs off without being started', async () => {
  const started = [];
  const retried = await isRetried('ticket', async (task) => started.push(task), { lastAttempt: true, exhausted: true });
  expect([retried, started]).toEqual([true, []]);
});
