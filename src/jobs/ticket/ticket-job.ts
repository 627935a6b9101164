import { ServiceError } from '../../domain/errors.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import { type TrackerComments, trackerOf } from '../../domain/tracker.ts';
import type { Task } from '../../domain/work.ts';
import { keys } from '../../state/keys.ts';
import { clearResults } from '../../state/remove.ts';
import { decideTicketComment, type TicketCommentFacts } from '../decide/ticket-comment.ts';
import { decideTicketFollowUps } from '../decide/ticket-follow-ups.ts';
import { gatherTicket, type TicketGatherer } from '../gather/ticket-facts.ts';
import { publishTicketComment, type TicketPublisher } from '../publish/ticket-comment.ts';
import { takeAllowance } from '../take-allowance.ts';
import { analyseTicket, type TicketGrader } from './analyse-ticket.ts';

export type TicketJobDeps = TicketGatherer & TicketGrader & TicketPublisher;

/** Keeps the ticket's one comment current. Returns whether it wrote. */
export async function keepTicketComment(
  deps: TicketPublisher & { settings: Settings },
  { threadOf, askForCriteria }: TrackerComments,
  known: Pick<TicketCommentFacts, 'ticket' | 'grade' | 'pulls' | 'asked'>,
): Promise<boolean> {
  const thread = threadOf(known.ticket);
  const comments = await thread.listOurs();
  const thresholds = deps.settings.notifications;
  const plan = decideTicketComment({ ...known, comments, askForCriteria, thresholds, now: Date.now() });
  return publishTicketComment(deps, thread, comments, plan);
}

/** Has a ticket's pull requests verified again where it changed, grades it, and keeps its comment current. */
export async function ticketJob(deps: TicketJobDeps, task: Task): Promise<void> {
  const { state, enqueue, log } = deps;
  const facts = await gatherTicket(deps, task);
  // These come first, so that neither a rate limit nor a failed comment holds up a pull request's check.
  for (const { kind, subject, ...note } of decideTicketFollowUps(facts)) await enqueue(kind, subject, note);
  const { key, ticket } = facts;
  if (ticket?.key !== key) return void (await clearResults(state, [keys.ticketResult(key)]));

  const beforeWork = (): Promise<void> => takeAllowance(deps, [key]);
  const { analysis_result: grade } = await analyseTicket(deps, ticket, { force: false, beforeWork });
  const { comments } = trackerOf(deps.trackers, key);
  if (!comments?.automatic) return;
  try {
    if (await task.holdsLease())
      await keepTicketComment(deps, comments, { ticket, grade, pulls: facts.pulls[key] ?? [], asked: false });
  } catch (error) {
    // Jira refuses a comment with 400 or 403, as on a closed ticket. Another try would fare no better.
    if (!(error instanceof ServiceError) || error.service !== ticket.source || error.transient) throw error;
    log.warn({ ticket: key }, error.message);
    await state.stats.suppressed('jira_comment', 'refused');
  }
  if (!(await task.holdsLease())) await enqueue('ticket', key, { cause: 'follow-up' });
}
