import type { TicketGrade, TicketLink } from './ticket.ts';
import type { TicketVerdicts, VerificationResult } from './verdict.ts';

/** What every stored result carries. */
export interface Stamp {
  last_analyzed: string;
  cached: boolean;
  age_seconds: number;
  metadata: {
    version: string;
    analyzer_version: string;
    /** Null on a result that a failure degraded, which is never reused. */
    fingerprint: string | null;
  };
}

export interface OtherPull {
  key: string;
  url: string;
  state: 'open' | 'merged';
}

/** A criterion that the ticket has lost since the change was first checked. */
export interface CriterionChange {
  /** Its words then. Empty where they are withheld or no longer known. */
  was: string;
  /** The number of the criterion that it was reworded into, or null if it was removed. */
  now: number | null;
  /** Where a spec's criterion was reworded but has no row in this result: its id there. */
  now_ref?: string;
}

export interface TicketResult extends TicketVerdicts {
  /** Absent where there are none. */
  criteria_changes?: CriterionChange[];
  /** Absent in a result that an earlier release stored. */
  source?: string;
  /** Only for a spec in the repository: where it is, and the criteria that this change leaves for later. */
  path?: string;
  remaining?: { ref: string | null; text: string }[];
  /** Only where the change does nothing but write specs. It then has no rows. */
  grade?: TicketGrade;
  url: string | null;
  /** Null for a local change. */
  linked_by: TicketLink['via'] | null;
  /** The pull request delivers only "part of" the ticket. */
  partial: boolean;
  other_prs: OtherPull[];
  /** Why the ticket could not be read. It then has no criteria. */
  error: string | null;
}

export interface Verification {
  pr_key: string | null;
  commit_sha: string;
  base_sha: string;
  files_hash: string;
  /** It holds the engine's verdicts, and the model judge has yet to answer. Such a result is never stored. */
  awaitsModel?: true;
  /** Only for a pull request: by criterion id, the fingerprints of the lines that analysis cited. */
  cited_lines?: Record<string, string[]>;
  verification_result: Omit<VerificationResult, 'tickets'> & { tickets: TicketResult[] };
}

export interface Analysis {
  ticket_key: string;
  content_hash: string;
  analysis_result: TicketGrade;
}

/** The JSON of `pr-agent verify`. */
export type VerificationRecord = Verification & Stamp;

/** The JSON of `pr-agent analyze`. */
export type AnalysisRecord = Analysis & Stamp;
