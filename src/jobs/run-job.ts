import { InputError, messageOf, ServiceError } from '../domain/errors.ts';
import type { Log } from '../domain/log.ts';
import { PutOff, type Run } from '../domain/queue.ts';
import type { Note, Task, WorkKind } from '../domain/work.ts';
import { pullJob } from './pull/pull-job.ts';
import type { Services } from './services.ts';
import { ticketJob } from './ticket/ticket-job.ts';
import { commitJob } from './upkeep/commit-job.ts';
import { forgetJob } from './upkeep/forget-job.ts';
import { routineJob } from './upkeep/routine-job.ts';
import { sweepJob } from './upkeep/sweep-job.ts';
import { visibilityJob } from './upkeep/visibility-job.ts';

const JOBS: Record<WorkKind, (services: Services, task: Task) => Promise<unknown>> = {
  pull: pullJob,
  ticket: ticketJob,
  commit: commitJob,
  sweep: sweepJob,
  visibility: visibilityJob,
  forget: forgetJob,
  routine: routineJob,
};

function withFields(log: Log, fixed: object): Log {
  const at = (level: keyof Log) => (fields: object, message: string) => log[level]({ ...fixed, ...fields }, message);
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}

function kindOf(error: unknown): string {
  if (error instanceof ServiceError) return `${error.service}_${error.kind}`;
  return error instanceof InputError ? 'input' : 'internal';
}

/** Runs one job from the queue. Rejects only where another try may help. */
export async function runJob(services: Services, run: Run): Promise<void> {
  const kind = run.key.slice(0, run.key.indexOf(':')) as WorkKind;
  const notes = run.notes as Note[];
  const task: Task = {
    subject: run.key.slice(kind.length + 1),
    notes,
    lastAttempt: run.lastAttempt,
    exhausted: run.attempt > services.settings.queue.attempts,
    holdsLease: () => run.holdsLease(),
  };
  const log = withFields(services.log, {
    job: run.key,
    deliveries: notes.flatMap((note) => note.delivery ?? []).slice(-10),
  });
  const started = performance.now();
  const finish = (outcome: string): number => {
    const seconds = (performance.now() - started) / 1000;
    services.meter.observe('job_duration_seconds', { kind, outcome }, seconds);
    return seconds;
  };
  try {
    await JOBS[kind]({ ...services, log }, task);
    log.info({ seconds: finish('done') }, 'job done');
  } catch (error) {
    if (error instanceof PutOff) {
      log.info(
        { seconds: finish('put_off'), wait: error.seconds, cause: error.cause && messageOf(error.cause) },
        'job put off',
      );
      throw error;
    }
    const cause = kindOf(error);
    services.meter.count('errors', { kind: cause });
    const stack = cause === 'internal' && error instanceof Error ? error.stack : undefined;
    log.error({ seconds: finish('failed'), kind: cause, attempt: run.attempt, stack }, messageOf(error));
    if (!(error instanceof InputError)) throw error;
  }
}
