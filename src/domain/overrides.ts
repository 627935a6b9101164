/** A maintainer's word on one criterion. */
export interface Override {
  /** The comment that gave it. Later comments have larger ids. */
  comment: number;
  by: string;
  verb: 'confirm' | 'reject' | 'waive' | 'reset';
  /** The criterion's id, so that the ruling lapses when its text changes. */
  criterion: string;
  why: string;
  /**
   * For a confirmation or a rejection: the fingerprints of the lines that the report cited when it was given. Absent until the next
   * analysis fills it in, and null where it was given on an earlier commit whose report is lost.
   */
  cited?: string[] | null;
}

/** A criterion that a pull request has been held against. */
export interface SeenCriterion {
  ticket: string;
  hash: string;
  /** Empty in a marker whose readers may not see the ticket. */
  text: string;
}

/** What maintainers have said on one pull request. It is kept in the state and in our comment's marker. */
export interface Overrides {
  /** The last command comment looked at. */
  heard: number;
  /** Earlier ones that are still to be carried out. */
  deferred: number[];
  /** Counts the commands carried out. Each one means a fresh run and a fresh report. */
  asked: number;
  rulings: Override[];
  pass: { by: string; why: string; headSha: string } | null;
  accepted: { by: string; scope: string } | null;
  /** What the last report showed, which is what a command refers to. */
  shown: { criteria: string[]; scope: string; commit?: string; cited?: Record<string, string[]> } | null;
  /** The `/explain` comments that wait for the next result, each with its criteria's ids. */
  toExplain?: { comment: number; criteria: string[] }[];
  /** Every stated criterion since the first check, oldest first. */
  seen?: SeenCriterion[];
  /** Every ticket that the pull request has ever linked. */
  linked: string[];
}

export const NO_OVERRIDES: Overrides = {
  heard: 0,
  deferred: [],
  asked: 0,
  rulings: [],
  pass: null,
  accepted: null,
  shown: null,
  linked: [],
};
