import { type PullSummary, reasonForFirstComment, reportOnTicket } from '../../analysis/policy/ticket-progress.ts';
import type { OwnComment } from '../../domain/comments.ts';
import type { PullProgress } from '../../domain/pull-progress.ts';
import type { Settings } from '../../domain/settings/operator.ts';
import type { Ticket, TicketGrade } from '../../domain/ticket.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';
import { type Decision, decideWrite } from '../markers/publish-rule.ts';
import { readTicketMarker, saidOfTicket, writeTicketMarker } from '../markers/ticket-marker.ts';

// Keeps the marker inside Jira's limit for a property.
const MOST_PULLS = 40;

export interface TicketCommentFacts {
  ticket: Ticket;
  grade: TicketGrade;
  pulls: readonly PullProgress[];
  /** A person asked for the comment. */
  asked: boolean;
  /** Our comments on the ticket, oldest first. */
  comments: OwnComment[];
  askForCriteria: readonly string[];
  thresholds: Settings['notifications'];
  now: number;
}

export interface TicketCommentPlan {
  decision: Decision;
  body: TicketReport;
  marker: string;
  /** Pull requests that the comment names and the state has lost. No sweep finds a merged one again. */
  forgotten: string[];
}

function decideFirst(facts: TicketCommentFacts, pulls: readonly PullSummary[]): Decision {
  const { ticket, grade, asked, askForCriteria, now } = facts;
  const reason = asked ? 'asked' : reasonForFirstComment(ticket, grade, pulls, askForCriteria, now);
  return reason ? { write: true, reason } : { write: false, reason: 'nothing-to-say' };
}

/** What the ticket's one comment should say, and whether that is worth a write. */
export function decideTicketComment(facts: TicketCommentFacts): TicketCommentPlan {
  const [ours] = facts.comments;
  const before = ours && readTicketMarker(ours.marker);
  const forgotten = (before?.pulls ?? []).filter(({ key }) => !facts.pulls.some((known) => known.key === key));
  const pulls = [...forgotten, ...facts.pulls.filter(({ state }) => state !== 'gone')]
    .sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }))
    .slice(-MOST_PULLS);
  const body = reportOnTicket(facts.ticket, facts.grade, pulls);
  const said = saidOfTicket(body);
  let decision: Decision = { write: true, reason: 'marker-unreadable' };
  if (!ours) decision = decideFirst(facts, pulls);
  else if (before) decision = decideWrite(before.said, said, facts.thresholds);
  return { decision, body, marker: writeTicketMarker({ said, pulls }), forgotten: forgotten.map(({ key }) => key) };
}
