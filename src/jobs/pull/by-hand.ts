import { InputError, ServiceError } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { keyOf, type Reference } from '../../domain/reference.ts';
import { trackerOf } from '../../domain/tracker.ts';
import type { Enqueue, Note, Task } from '../../domain/work.ts';
import { decideUrgent } from '../decide/urgent.ts';
import { gatherPull, type PullSources } from '../gather/pull.ts';
import { type TicketJobDeps, ticketJob } from '../ticket/ticket-job.ts';
import type { PullRun } from './open-pull.ts';
import { type PullJobDeps, pullJob } from './pull-job.ts';
import { type PullVerifier, verifyPull } from './verify-pull.ts';

const MOST_ROUNDS = 4;

function taskFor(subject: string, notes: Note[]): Task {
  return { subject, notes, lastAttempt: true, holdsLease: async () => true };
}

/** The result as the service would give it, with no write to GitHub or a tracker. `known` spares computing it again. */
export async function previewPull(
  deps: PullSources & PullVerifier,
  reference: Reference,
  force: boolean,
  known?: VerificationRecord | null,
): Promise<{ record: VerificationRecord; notices: string[]; repositoryUrl: string }> {
  const read = await gatherPull(deps, reference, taskFor(keyOf(reference), []));
  for (const { failure } of read.linked.tickets) if (failure) throw failure;
  const { facts } = decideUrgent(read, new Map());
  return {
    record: known ?? (await verifyPull(deps, facts, force)).record,
    notices: [...(facts.rules.broken ? [facts.rules.broken] : []), ...facts.linked.help],
    repositoryUrl: facts.pull.repository.url,
  };
}

/** Runs the service's job here and now, with no queue, and then its tickets' jobs. Null for a closed one. */
export async function publishPull(
  deps: PullJobDeps & TicketJobDeps,
  reference: Reference,
  note: Note,
): Promise<PullRun | null> {
  const { name } = await deps.github.repository(reference.repository).info();
  const key = keyOf({ ...reference, repository: name });
  const tickets = new Set<string>();
  let again = false;
  const enqueue: Enqueue = async (kind, subject) => {
    if (kind === 'ticket' && trackerOf(deps.trackers, subject).comments) tickets.add(subject);
    again ||= kind === 'pull' && subject === key;
  };
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    again = false;
    const run = await pullJob({ ...deps, enqueue }, taskFor(key, [note])).catch((error: unknown) => {
      if (error instanceof PutOff && again) return null;
      throw error;
    });
    await run?.modelDone;
    if (again) continue;
    // The check is written by now, so a tracker that is down must not fail the run.
    for (const ticket of tickets) {
      await ticketJob(deps, taskFor(ticket, [])).catch((error: unknown) => {
        if (!(error instanceof ServiceError)) throw error;
        deps.log.warn({ ticket }, error.message);
      });
    }
    return run;
  }
  throw new InputError(`${key} kept changing while it was checked. Try again once the pushes stop.`);
}
