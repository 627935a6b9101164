import { failedWith, InputError, messageOf, ServiceError } from '../domain/errors.ts';
import type { Log } from '../domain/log.ts';
import type { Meter } from '../domain/meter.ts';
import { type JobRun, PutOff } from '../domain/queue.ts';
import type { Note, Task, WorkKind } from '../domain/work.ts';

/** What to do for each kind of job. The log names the job and its deliveries. */
export type JobTable = Record<WorkKind, (task: Task, log: Log) => Promise<unknown>>;

function withFields(log: Log, fixed: object): Log {
  const at = (level: keyof Log) => (fields: object, message: string) => log[level]({ ...fixed, ...fields }, message);
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

function kindOf(error: unknown): string {
  if (error instanceof ServiceError) return `${error.service}_${error.kind}`;
  return error instanceof InputError ? 'input' : 'internal';
}

/** A failed job is kept, unless its input is bad, its subject is gone, or the schedule will queue it again anyway. */
function isWorthRetrying(error: unknown, kind: WorkKind, { lastAttempt }: JobRun): boolean {
  if (error instanceof InputError) return false;
  return !lastAttempt || !(kind === 'routine' || failedWith(error, 'not-found'));
}

/** Runs one job from the queue. Rejects to have it retried. */
export async function runJob(jobs: JobTable, run: JobRun, serviceLog: Log, meter: Meter): Promise<void> {
  const { key, attempt, lastAttempt, exhausted, holdsLease } = run;
  const kind = key.slice(0, key.indexOf(':')) as WorkKind;
  const notes = run.notes as Note[];
  const log = withFields(serviceLog, { job: key, deliveries: notes.flatMap((note) => note.delivery ?? []).slice(-10) });
  const started = performance.now();
  const finish = (outcome: string): number => {
    const seconds = (performance.now() - started) / 1000;
    meter.observe('job_duration_seconds', { kind, outcome }, seconds);
    return seconds;
  };
  try {
    // Failing here makes a job that kills its workers back off. A pull job does so itself, to conclude its check.
    if (exhausted && kind !== 'pull') throw new Error('Every worker that took this job stopped before it was done.');
    await jobs[kind]({ subject: key.slice(kind.length + 1), notes, lastAttempt, exhausted, holdsLease }, log);
    log.info({ seconds: finish('done') }, 'job done');
  } catch (error) {
    if (error instanceof PutOff) {
      const cause = error.cause && messageOf(error.cause);
      log.info({ seconds: finish('put_off'), wait: error.seconds, cause }, 'job put off');
      throw error;
    }
    const cause = kindOf(error);
    meter.count('errors', { kind: cause });
    const stack = cause === 'internal' && error instanceof Error ? error.stack : undefined;
    const retried = isWorthRetrying(error, kind, run);
    log.error({ seconds: finish('failed'), kind: cause, attempt, retried, stack }, messageOf(error));
    if (retried) throw error;
  }
}
