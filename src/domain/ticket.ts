export type Origin = 'stated' | 'repository' | 'expected' | 'parent' | 'inferred';

/** One thing that a ticket asks for. */
export interface Ask {
  /** Plain text on one line, without markup. */
  text: string;
  origin: Origin;
  /** The parts of `text` that the author marked as code. */
  code: string[];
  /** The id that a spec gives it, such as `FR-003`. */
  ref?: string | null;
  /** The change ticks a task that builds this criterion, or this is itself such a task. */
  ticked?: 'criterion' | 'task';
  /** It is a scenario whose set-up has sample data, which the code need not hold. A `script` is all such steps. */
  sample?: 'values' | 'script';
}

export interface Criterion extends Ask {
  /** Hashes the ticket's key and the text. Commands bind to it. */
  id: string;
  /** Counts from 1, and runs on across a pull request's tickets. */
  number: number;
}

/** A parent, a sub-task or a linked issue. */
export interface RelatedTicket {
  key: string;
  relation: string;
  title: string;
  status: string;
}

/** What a spec in the repository says about one change, besides the criteria that the change is held to. */
export interface SpecScope {
  /** Its main file, or an OpenSpec change's folder, from the top of the repository. */
  path: string;
  /** Git globs for its own text and that of other specs, which is never evidence. */
  ownText: string[];
  /** The criteria that are left for a later change. */
  remaining: Ask[];
  /** Everything in it that this change is not held to, tasks included. */
  unasked: Ask[];
  /** The text of each criterion at the base. */
  atBase: string[];
  /** All its criteria, where the change only writes specs. They are then graded, and not looked for. */
  toGrade: Ask[] | null;
}

/** Times are ISO 8601 in UTC, or null where the source does not tell. */
export interface Ticket {
  /** `SHOP-142`, `owner/repo#7`, or a file's name. After a move, the current key. */
  key: string;
  formerKeys: string[];
  /** Its tracker's name, or `file`. */
  source: string;
  /** Its project, where the key does not name it. */
  project?: string;
  url: string | null;
  title: string;
  /** Jira's issue type, or `Bug` for a GitHub issue marked as one. */
  type: string | null;
  /** The whole description as plain text, code included. */
  description: string;
  /** In reading order. A ticket without written criteria has inferred ones. */
  asks: Ask[];
  /** For a ticket file inside the repository: the stated criteria that it had at the base. */
  criteriaAtBase?: string[];
  /** Unfilled items of a criteria section, which are no asks. `position` counts from 1 among its items. */
  placeholders: { position: number; text: string }[];
  related: RelatedTicket[];
  open: boolean;
  /** Jira: it has a security level. GitHub: its repository is private. */
  restricted: boolean;
  /** It belongs to a Service Management project, where customers read comments. */
  serviceDesk: boolean;
  createdAt: string | null;
  /** When the title, the description or a criteria field last changed. */
  textEditedAt: string | null;
  reopenedAt: string | null;
  /** Only for a spec in the repository. */
  spec?: SpecScope;
}

/** How a pull request names a ticket. */
export interface TicketLink {
  key: string;
  source: string;
  via: 'title' | 'branch' | 'keyword' | 'url' | 'body' | 'commit' | 'sidebar' | 'files';
  /** The pull request says that it delivers only "part of" the ticket. */
  partial: boolean;
}

export type QualityRule =
  | 'missing'
  | 'vague'
  | 'unmeasurable'
  | 'compound'
  | 'placeholder'
  | 'duplicate'
  | 'contradiction'
  | 'open-ended'
  | 'no-failure-case';

export interface QualityIssue {
  rule: QualityRule;
  criterion: number | null;
  message: string;
}

/** `analysis_result` in the JSON of `pr-agent analyze`. */
export interface TicketGrade {
  quality_score: number;
  confidence: number;
  criteria: { id: string; number: number; text: string; origin: Origin }[];
  issues: QualityIssue[];
  recommendations: string[];
}

/** Only these origins count in the score, or can be `missing`. */
export function isBinding(origin: Origin): boolean {
  return origin === 'stated' || origin === 'repository';
}
