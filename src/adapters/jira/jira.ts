import type { CommentThread } from '../../domain/comments.ts';
import type { Ticket } from '../../domain/ticket.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';

/** One Jira site, Cloud or Data Center. Failures are ServiceErrors; a ticket past the limits is an InputError. */
export interface Jira {
  /** Follows a moved key, and reads a sub-task's parent where the sub-task has no criteria. */
  ticket(key: string): Promise<Ticket>;
  comments(ticket: Ticket): CommentThread<TicketReport>;
  /** The keys of these projects' tickets that changed in the last minutes. */
  updatedKeys(projects: readonly string[], minutes: number): Promise<string[]>;
  /** The keys of an epic's stories, or of a ticket's sub-tasks. */
  children(key: string): Promise<string[]>;
  /** The name of the account that we are signed in as. */
  whoAmI(): Promise<string>;
  /** The custom fields that criteria are read from. */
  criteriaFields(): Promise<{ id: string; name: string }[]>;
}
