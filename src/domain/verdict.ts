import type { Change, Role, Unread } from './change.ts';
import type { ModelUsage } from './model.ts';
import type { TestResult, TestResults } from './test-results.ts';
import type { Criterion, Origin, SpecScope } from './ticket.ts';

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

export type Basis = 'rule' | 'match' | 'model' | 'person' | 'earlier-pr' | 'test';

/** Why code that is about a criterion does not deliver it, and where. */
export interface Flaw {
  kind:
    | 'stub'
    | 'unwired'
    | 'flag-off'
    | 'words-only'
    | 'value'
    | 'inverted'
    | 'hollow-test'
    | 'failing-test'
    | 'logic';
  path: string;
  line: number;
}

/** The most that stands behind a tick: shared words, agreeing values, a model's reading, or a test that passed. */
export type Strength = 'matched' | 'checked' | 'judged' | 'tested';

export interface RelatedTest {
  name: string;
  path: string;
  /** Null where no report says. */
  result: TestResult | null;
  /** It asserts nothing about the code, so its pass proves nothing. */
  hollow?: true;
}

/** A whole result in one word. */
export type Outcome = 'gaps' | 'pending' | 'review' | 'delivered';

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
  flaw: Flaw | null;
  /** Null unless the status is `evidenced`. */
  strength: Strength | null;
  tests: RelatedTest[];
  /** Whether the tests ran its cited code. Null without coverage. */
  executed: boolean | null;
  /** It is `evidenced`, a test about it asserts something and passed, none failed, and `executed` is not false. */
  tested: boolean;
  /** The source's own id for the criterion, such as `FR-003`. */
  ref: string | null;
  /** Where a maintainer ruled: the status that analysis gave. */
  overruled?: Status;
}

/** What a row holds until a check, a test report or its source says more. */
export function rowDefaults(): Pick<Verdict, 'flaw' | 'strength' | 'tests' | 'executed' | 'tested' | 'ref'> {
  return { flaw: null, strength: null, tests: [], executed: null, tested: false, ref: null };
}

export const provesSomething = ({ result, hollow }: RelatedTest): boolean => result === 'passed' && !hollow;

/** The row with the `tested` and `strength` that follow from its status, its tests and its coverage. */
export function withTested(row: Verdict): Verdict {
  if (row.status !== 'evidenced') return { ...row, tested: false, strength: null };
  const failed = row.tests.some(({ result }) => result === 'failed');
  const tested = row.tests.some(provesSomething) && !failed && row.executed !== false;
  const untested = row.strength === 'tested' ? 'matched' : row.strength;
  return { ...row, tested, strength: tested ? 'tested' : (untested ?? 'matched') };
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
  spec?: SpecScope;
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
  /** What CI's reports say of the head. A fork's can show a failure, but raise no verdict. */
  reports?: (TestResults & { fromFork: boolean }) | undefined;
}

/** A change that serves no criterion. Without a `kind`, it is a changed symbol and has no further fields. */
export interface UnaskedChange {
  path: string;
  /** Empty outside any symbol. */
  symbol: string;
  kind?: 'value' | 'condition' | 'deleted-test' | undefined;
  /** In the head or, for a deleted test, in the base. */
  line?: number;
  before?: string;
  after?: string | null;
}

/** What analysis says of a question. Recommendations are written like a verdict's reason. */
export interface Findings {
  tickets: TicketVerdicts[];
  unexplained: UnaskedChange[];
  recommendations: string[];
  /** Only where a model judge is set. */
  model_usage?: ModelUsage;
}

export interface VerificationResult extends Findings {
  outcome: Outcome | null;
  compliance_score: number | null;
  confidence: number | null;
  violations: { criterion: number; message: string }[];
  changes: { criterion: number; from: Status | null; to: Status }[];
  unread: Unread[];
}
