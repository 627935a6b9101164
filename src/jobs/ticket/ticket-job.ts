import { failedWith, InputError } from '../../domain/errors.ts';
import type { Standing } from '../../domain/standing.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { fetchTicket, trackerOf } from '../../domain/tracker.ts';
import { installationOf, type Task, wasCausedBy } from '../../domain/work.ts';
import { keys } from '../../state/keys.ts';
import { clearResults } from '../../state/remove.ts';
import type { Services } from '../services.ts';
import { takeAllowance } from '../take-allowance.ts';
import { analyseTicket } from './analyse-ticket.ts';
import { basisOf, othersOf } from './basis.ts';
import { publishTicket } from './publish-ticket.ts';

async function wake({ enqueue }: Services, standings: readonly Standing[]): Promise<void> {
  for (const { key, installation } of standings) await enqueue('pull', key, { cause: 'follow-up', installation });
}

/** Wakes the pull requests that last saw something else. A merged one only has quoted text to withdraw. */
async function wakeOutdated(services: Services, task: Task, key: string, ticket: Ticket | null): Promise<Standing[]> {
  const standings = await services.state.standings.list(key);
  const mayBeHidden = wasCausedBy(task, 'event') && (ticket?.restricted ?? true);
  const outdated = standings.filter((pull) =>
    pull.state === 'open' ? pull.basis !== basisOf(ticket, othersOf(standings, pull.key)) : mayBeHidden,
  );
  await wake(services, outdated);
  return standings;
}

async function readOrNull(services: Services, task: Task): Promise<Ticket | null> {
  try {
    return (await fetchTicket(services.trackers, task.subject, { installation: installationOf(task) })).ticket;
  } catch (error) {
    if (!failedWith(error, 'not-found', 'forbidden') && !(error instanceof InputError)) throw error;
    services.log.warn({ ticket: task.subject }, error.message);
    return null;
  }
}

/** Grades a ticket, has its pull requests verified again where it changed, and keeps its Jira comment current. */
export async function ticketJob(services: Services, task: Task): Promise<void> {
  const { state, enqueue, trackers } = services;
  const ticket = await readOrNull(services, task);
  const standings = await wakeOutdated(services, task, task.subject, ticket);
  if (ticket?.key !== task.subject) {
    await clearResults(state, [keys.ticketResult(task.subject)]);
    // One job per ticket: a moved one goes on under its new key.
    if (ticket) await enqueue('ticket', ticket.key, { cause: 'follow-up', installation: installationOf(task) });
    return;
  }
  for (const key of ticket.formerKeys) await wakeOutdated(services, task, key, ticket);
  if (wasCausedBy(task, 'event')) {
    for (const { key } of ticket.related) {
      if ((await state.standings.list(key)).length) await enqueue('ticket', key, { cause: 'follow-up' });
    }
  }
  const beforeWork = (): Promise<void> => takeAllowance(services, [ticket.key]);
  const { analysis_result: grade } = await analyseTicket(services, ticket, { force: false, beforeWork });
  const { comments } = trackerOf(trackers, ticket.key);
  if (!comments?.automatic) return;
  if (await task.holdsLease()) await publishTicket(services, comments, { ticket, grade, standings, asked: false });
  if (!(await task.holdsLease())) await enqueue('ticket', ticket.key, { cause: 'follow-up' });
}
