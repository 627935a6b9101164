import { failedWith, InputError } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { fetchTicket, type Tracker } from '../../domain/tracker.ts';
import { installationOf, type Task, wasCausedBy } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { TicketFacts } from '../decide/ticket-follow-ups.ts';

export interface TicketGatherer {
  trackers: readonly Tracker[];
  state: Pick<State, 'progress'>;
  log: Log;
}

async function readOrNull(
  { trackers, log }: TicketGatherer,
  key: string,
  installation?: number,
): Promise<Ticket | null> {
  try {
    return (await fetchTicket(trackers, key, { installation })).ticket;
  } catch (error) {
    if (!failedWith(error, 'not-found', 'forbidden') && !(error instanceof InputError)) throw error;
    log.warn({ ticket: key }, error.message);
    return null;
  }
}

export async function gatherTicket(deps: TicketGatherer, task: Task): Promise<TicketFacts> {
  const [key, installation, edited] = [task.subject, installationOf(task), wasCausedBy(task, 'event')];
  const ticket = await readOrNull(deps, key, installation);
  const related = edited ? (ticket?.related ?? []) : [];
  const pulls: TicketFacts['pulls'] = {};
  for (const one of [key, ...(ticket?.formerKeys ?? []), ...related.map((other) => other.key)])
    pulls[one] ??= await deps.state.progress.list(one);
  return { key, installation, edited, ticket, pulls };
}
