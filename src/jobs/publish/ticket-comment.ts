import type { CommentThread, OwnComment } from '../../domain/comments.ts';
import type { Log } from '../../domain/log.ts';
import type { RateLimiter } from '../../domain/queue.ts';
import { projectOf } from '../../domain/reference.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';
import type { Enqueue } from '../../domain/work.ts';
import type { State } from '../../state/state.ts';
import type { TicketCommentPlan } from '../decide/ticket-comment.ts';
import { ensureComment } from './ensure-comment.ts';

// People write tickets more slowly than this. An import does not.
const ADVICE = { limit: 5, periodSeconds: 600 };

export interface TicketPublisher {
  state: Pick<State, 'stats'>;
  limits: RateLimiter | null;
  enqueue: Enqueue;
  log: Log;
}

/** Returns whether it wrote. */
export async function publishTicketComment(
  { state, limits, enqueue, log }: TicketPublisher,
  thread: CommentThread<TicketReport>,
  listed: readonly OwnComment[],
  plan: TicketCommentPlan,
): Promise<boolean> {
  const ticket = plan.body.key;
  for (const key of plan.forgotten) await enqueue('pull', key, { cause: 'follow-up' });
  const flooding =
    plan.decision.reason === 'advice' && (await limits?.take([{ key: `advice:${projectOf(ticket)}`, ...ADVICE }]));
  const { write, reason } = flooding ? { write: false, reason: 'bulk-edit' } : plan.decision;
  await ensureComment(thread, listed, write ? plan : null);
  log.info({ ticket, write, reason }, 'Jira comment');
  await (write ? state.stats.wrote('jira_comment') : state.stats.suppressed('jira_comment', reason));
  return write;
}
