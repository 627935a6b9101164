import type { TicketGrade } from './ticket.ts';
import type { Status } from './verdict.ts';

/** What the one comment on a Jira ticket says. */
export interface TicketReport {
  key: string;
  grade: TicketGrade;
  pulls: {
    key: string;
    url: string;
    state: 'open' | 'merged';
    commitSha: string;
    score: number | null;
    /** Criteria with full credit, of all that the ticket states. */
    met: number;
    counted: number;
  }[];
  /** The written criteria that all those pull requests together still lack, with the best status that any gives. */
  lacking: { number: number; text: string; status: Status }[];
}
