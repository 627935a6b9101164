import type { Hold } from './check.ts';
import type { ShownTicket } from './trace.ts';
import type { Outcome, Status } from './verdict.ts';

/** What enforce mode would have said of one merged pull request. */
export interface AuditedPull {
  number: number;
  title: string;
  merged_at: string;
  head_sha: string;
  skipped: boolean;
  tickets: string[];
  /** What looks like a ticket's key, where no ticket is linked. */
  unmapped: string[];
  states_criteria: boolean;
  outcome: Outcome | null;
  score: number | null;
  /** Null where it would have passed, or is skipped. */
  stopped: { cause: Hold; reason: string } | null;
  /** The counted criteria without full credit. */
  unmet: { number: number; text: string; status: Status; reason: string }[];
  /** Its tickets with all their rows. */
  results: ShownTicket[];
  /** Why it could not be tried. It then counts in no other figure. */
  error: string | null;
}

/** The JSON of `pr-agent audit`. */
export interface Audit {
  repository: string;
  min_score: number | null;
  /** Where enforce mode would be stricter than this trial. */
  notices: string[];
  totals: {
    merged: number;
    skipped: number;
    failed: number;
    tried: number;
    with_ticket: number;
    with_criteria: number;
    stopped: number;
  };
  /** Most recently merged first. */
  pulls: AuditedPull[];
}
