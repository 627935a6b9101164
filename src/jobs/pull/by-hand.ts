import { InputError, ServiceError } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { keyOf, type Reference } from '../../domain/reference.ts';
import { trackerOf } from '../../domain/tracker.ts';
import type { Enqueue, Note, Task } from '../../domain/work.ts';
import type { Services } from '../services.ts';
import { ticketJob } from '../ticket/ticket-job.ts';
import { hearCommands } from './hear-commands.ts';
import type { PullRun } from './open-pull.ts';
import { pullJob } from './pull-job.ts';
import { readPull } from './read-pull.ts';
import { evaluate, survey } from './survey.ts';

const MOST_ROUNDS = 4;

function taskFor(subject: string, notes: Note[]): Task {
  return { subject, notes, lastAttempt: true, holdsLease: async () => true };
}

/** The result as the service would give it, with no write to GitHub or a tracker. `known` spares computing it again. */
export async function previewPull(
  services: Services,
  reference: Reference,
  force: boolean,
  known?: VerificationRecord | null,
): Promise<{ record: VerificationRecord; notices: string[]; repositoryUrl: string }> {
  const task = taskFor(keyOf(reference), []);
  const view = await readPull(services, reference, task);
  const found = await survey(services, view);
  for (const { failure } of found.linked.tickets) if (failure) throw failure;
  const ledger = await hearCommands(services, view, task, {
    tickets: found.linked.tickets,
    checks: found.checks,
    answer: false,
  });
  const record =
    known ?? (await evaluate(services, { ...view, memory: { ...view.memory, ledger } }, found, force)).record;
  return {
    record,
    notices: [...(view.rules.broken ? [view.rules.broken] : []), ...found.linked.help],
    repositoryUrl: view.pull.repository.url,
  };
}

/** Runs the service's job here and now, with no queue, and then its tickets' jobs. Null for a closed one. */
export async function publishPull(services: Services, reference: Reference, note: Note): Promise<PullRun | null> {
  const { name } = await services.github.repository(reference.repository).info();
  const key = keyOf({ ...reference, repository: name });
  const tickets = new Set<string>();
  let again = false;
  const enqueue: Enqueue = async (kind, subject) => {
    if (kind === 'ticket' && trackerOf(services.trackers, subject).comments) tickets.add(subject);
    again ||= kind === 'pull' && subject === key;
  };
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    again = false;
    const run = await pullJob({ ...services, enqueue }, taskFor(key, [note])).catch((error: unknown) => {
      if (!(error instanceof PutOff)) throw error;
      if (!again) throw error.cause;
      return null;
    });
    if (again) continue;
    // The check is written by now, so a tracker that is down must not fail the run.
    for (const ticket of tickets) {
      await ticketJob(services, taskFor(ticket, [])).catch((error: unknown) => {
        if (!(error instanceof ServiceError)) throw error;
        services.log.warn({ ticket }, error.message);
      });
    }
    return run;
  }
  throw new InputError(`${key} kept changing while it was checked. Try again once the pushes stop.`);
}
