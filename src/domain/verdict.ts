import type { Change, Role, Unread } from './change.ts';
import type { Criterion, Origin } from './ticket.ts';

export const STATUSES = [
  'evidenced',
  'confirmed',
  'partial',
  'missing',
  'contradicted',
  'manual',
  'waived',
  'unchecked',
] as const;

export type Status = (typeof STATUSES)[number];

/** A whole result in one word. */
export type Outcome = 'gaps' | 'pending' | 'review' | 'delivered';

export type Basis = 'rule' | 'match' | 'model' | 'person' | 'earlier-pr';

export interface Evidence {
  path: string;
  symbol: string | null;
  role: Role;
  side: 'head' | 'base';
  start_line: number | null;
  end_line: number | null;
  /** Only on evidence from an earlier pull request. */
  pr_key?: string;
  commit_sha?: string;
  /** The first few cited lines. Only on a verdict's first citation. */
  excerpt?: string[];
}

export interface Verdict {
  id: string;
  number: number;
  text: string;
  origin: Origin;
  status: Status;
  basis: Basis;
  /** One short sentence of plain text. Names of code stand in backticks, which reports turn into code. */
  reason: string;
  /** How likely the status is right, from 0 to 1. */
  confidence: number;
  /** Best first. */
  evidence: Evidence[];
  /** Where a maintainer ruled: the status that analysis gave. */
  overruled?: Status;
}

export interface TicketVerdicts {
  key: string;
  title: string;
  criteria: Verdict[];
}

export interface TicketToVerify {
  key: string;
  title: string;
  type: string | null;
  description: string;
  criteria: Criterion[];
}

/** A check run or a commit status on the head, other than our own. */
export interface CiRun {
  name: string;
  state: 'pending' | 'success' | 'failure' | 'skipped';
  /** Set where this stands for a workflow whose jobs do not show its state, such as a queued one. */
  wholeWorkflow?: boolean;
}

export interface ReviewState {
  approvedBy: string[];
  changesRequestedBy: string[];
  requested: string[];
}

/** Null where there is no pull request to ask, or no criterion needs it. */
export interface Signals {
  ci: CiRun[] | null;
  reviews: ReviewState | null;
}

export interface Question {
  tickets: TicketToVerify[];
  change: Change;
  signals: Signals;
}

/** What analysis says of a question. Recommendations are written like a verdict's reason. */
export interface Findings {
  tickets: TicketVerdicts[];
  unexplained: { path: string; symbol: string }[];
  recommendations: string[];
}

export interface VerificationResult extends Findings {
  outcome: Outcome | null;
  compliance_score: number | null;
  confidence: number | null;
  violations: { criterion: number; message: string }[];
  changes: { criterion: number; from: Status | null; to: Status }[];
  unread: Unread[];
}
