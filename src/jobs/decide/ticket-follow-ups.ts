import type { PullProgress } from '../../domain/pull-progress.ts';
import type { Ticket } from '../../domain/ticket.ts';
import { hashOfTicketSeen, othersOf } from '../ticket/ticket-seen.ts';

export interface TicketFacts {
  /** The key that the job was queued under. After a move, the ticket has another. */
  key: string;
  installation?: number;
  /** Its tracker reported a change. */
  edited: boolean;
  /** Null if it is gone, hidden or past the limits. */
  ticket: Ticket | null;
  /** The pull requests under that key, under its former keys and, after an edit, under its related tickets. */
  pulls: Record<string, PullProgress[]>;
}

export interface TicketFollowUp {
  kind: 'pull' | 'ticket';
  subject: string;
  cause: 'event' | 'follow-up';
  installation?: number;
}

/** An open pull request that last saw something else. A merged one only has quoted text to withdraw. */
function outdatedPulls({ ticket, edited, pulls }: TicketFacts, key: string): TicketFollowUp[] {
  const all = pulls[key] ?? [];
  const mayBeHidden = !ticket || ticket.restricted || ticket.key !== key;
  return all
    .filter((pull) => {
      const changed = pull.basis !== hashOfTicketSeen(ticket, othersOf(all, pull.key));
      // Where keys do not name the project, any change may be a move to another.
      return pull.state === 'open' ? changed : edited && (mayBeHidden || (changed && ticket?.project !== undefined));
    })
    .map(({ key, installation }) => ({ kind: 'pull', subject: key, cause: 'follow-up', installation }));
}

/** The jobs that a ticket's present state calls for. */
export function decideTicketFollowUps(facts: TicketFacts): TicketFollowUp[] {
  const { key, ticket, installation, edited, pulls } = facts;
  const own = outdatedPulls(facts, key);
  if (!ticket) return own;
  // One job per ticket: a moved one goes on under its new key.
  if (ticket.key !== key)
    return [...own, { kind: 'ticket', subject: ticket.key, cause: edited ? 'event' : 'follow-up', installation }];
  const related = edited ? ticket.related.filter((other) => pulls[other.key]?.length) : [];
  return [
    ...own,
    ...ticket.formerKeys.flatMap((former) => outdatedPulls(facts, former)),
    ...related.map((other): TicketFollowUp => ({ kind: 'ticket', subject: other.key, cause: 'follow-up' })),
  ];
}
