import type { Command } from '../analysis/policy/commands.ts';
import type { Conclusion } from '../domain/check.ts';
import { failedWith, type InputError, ServiceError } from '../domain/errors.ts';
import type { IssueComment, OwnCheck, PullRequest } from '../domain/forge.ts';
import type { PullMemory } from '../domain/pull-memory.ts';
import type { PullProgress } from '../domain/pull-progress.ts';
import type { VerificationRecord } from '../domain/record.ts';
import type { Mode, RepositorySettings } from '../domain/settings/repository.ts';
import type { Criterion, Ticket, TicketLink } from '../domain/ticket.ts';
import type { FetchedTicket } from '../domain/tracker.ts';
import type { CommandComment, Note } from '../domain/work.ts';
import type { Said } from './markers/publish-rule.ts';

// What gather hands to decide. All of it is plain data.

export interface RepositoryRules extends RepositorySettings {
  /** What is wrong with the settings file, with its line. The defaults then apply, but for the mode. */
  broken: string | null;
  /** The mode to store, where that is due. It keeps the gate shut if the file breaks later. */
  modeToStore?: Mode;
}

export interface LinkedTicket {
  /** The ticket's present key, or the link's where it could not be read. */
  key: string;
  link: TicketLink;
  ticket: Ticket | null;
  criteria: Criterion[];
  criteriaEdits: FetchedTicket['criteriaEdits'];
  /** The setting that would let this repository's readers see its words, or null if they may. */
  withheldBy: string | null;
  /** Anyone can read it, so its words may go where they cannot be withdrawn, as in an annotation. */
  public: boolean;
  failure: ServiceError | InputError | null;
}

export interface Linked {
  tickets: LinkedTicket[];
  /** How to link a ticket, where there is none. */
  help: string[];
  /** What looks like a ticket's key, but is of no project that may be read. */
  unmapped: string[];
}

export interface NewCommands extends CommandComment {
  commands: Command[];
  /** Its author has write permission, or only asks about their own pull request. */
  allowed: boolean;
}

export interface SkipLabel {
  name: string;
  by: string | null;
  /** In enforce mode, a label counts only from a maintainer other than the author. */
  counts: boolean;
}

/** The least that it takes to conclude a check. */
export interface PullBasics {
  key: string;
  installation: number | undefined;
  pull: PullRequest;
  enforce: boolean;
  /** Why the job was queued. */
  notes: readonly Note[];
  /** Our check runs on the head, oldest first. */
  checks: OwnCheck[];
}

/** A pull request and its tickets, before its change is read. */
export interface PullFacts extends PullBasics {
  rules: RepositoryRules;
  comments: IssueComment[];
  /** What our comment last said, if we can tell. */
  said: Said | null;
  /** From the state and the comment's marker, whichever knows more. */
  memory: PullMemory;
  linked: Linked;
  newCommands: NewCommands[];
  skipLabels: SkipLabel[];
  /** Tickets that an earlier report quoted, which are linked no longer and may be quoted no longer. */
  hiddenTickets: string[];
  /** Null where the change or its links could not be read, and `failure` says why. */
  mergeBase: string | null;
  /** A read that failed and may be mended by a retry. It is kept as a value, so that commands are heard meanwhile. */
  failure: unknown;
}

export interface TicketWithPulls extends LinkedTicket {
  /** Where this pull request stood on the ticket after its last run. */
  before: PullProgress | undefined;
  others: PullProgress[];
  /** The merged ones among the others, whose evidence carries over. */
  earlier: PullProgress[];
}

export interface Verified {
  tickets: TicketWithPulls[];
  record: VerificationRecord;
  /** The head's workflows have yet to end, so its test reports may not all be there. */
  reportsAwaited: boolean;
}

/** Who else has a stake in the head commit. It is read last, since it changes most often. */
export interface HeadFacts {
  /** What this pull request last concluded there. */
  concluded: Conclusion | null;
  /** The other pull requests with this head. */
  siblings: { key: string; conclusion: Conclusion | null }[];
  /** The merge queue's commits that wait for this result. */
  mergeGroups: { sha: string; latest: OwnCheck | undefined }[];
}

export interface Facts extends PullFacts {
  /** Null for a pull request that is skipped. */
  verified: Verified | null;
  /** The maintainers other than the author who approved the head, where the gate asks. */
  approvedBy: string[];
  head: HeadFacts;
}

/** The service is at fault rather than the ticket, so nothing can be concluded about the ticket. */
export function isOutage({ failure }: Pick<LinkedTicket, 'failure'>): boolean {
  return failure instanceof ServiceError && !failedWith(failure, 'not-found', 'forbidden');
}

/** Every key that the ticket goes by. */
export function keysOf({ key, link, ticket }: LinkedTicket): string[] {
  return [key, link.key, ...(ticket?.formerKeys ?? [])];
}
