import type { Unread } from './change.ts';
import type { Override } from './overrides.ts';
import type { Outcome, Verdict } from './verdict.ts';

export interface TracedCommit {
  sha: string;
  subject: string;
  author: string;
  committed_at: string;
  /** The number of the pull request that brought it, where a merge or squash message tells. */
  pull: number | null;
  /** It is from before `--from`, and counts because its ticket was begun there. */
  earlier?: true;
}

/** What a maintainer's command decided on a pull request. */
export interface TracedOverride {
  verb: Exclude<Override['verb'], 'reset'> | 'accept' | 'pass';
  by: string;
  why: string;
  pull: number;
  /** The row's number. Null for a command on the whole pull request. */
  criterion: number | null;
  /** Why it does not count, or null if it does. */
  set_aside: string | null;
}

/** What a commit that is not the ticket's own did to the code that delivered a criterion. */
export interface LaterChange {
  kind: 'removed' | 'rewritten' | 'changed' | 'moved';
  /** Null where no single commit can be named. */
  sha: string | null;
}

export interface TracedRow extends Verdict {
  later?: LaterChange;
}

/** A ticket as a report shows it. */
export interface ShownTicket {
  key: string;
  title: string;
  url: string | null;
  criteria: TracedRow[];
  /** Why it could not be read or judged. It then has no criteria and no outcome. */
  error: string | null;
  /** Where its words are left out: the setting that would let the report's readers see them. */
  withheld_by: string | null;
}

export interface TracedTicket extends ShownTicket {
  source: string | null;
  /** Only for a spec in the repository. */
  path?: string;
  /** The ticket that brought it in, as an epic does its children. */
  parent: string | null;
  outcome: Outcome | null;
  /** Why it has no rows, where that is no failure: its commits only write its spec, or its children hold its work. */
  not_judged: 'spec-only' | 'parent' | null;
  /** Oldest first, merges left out. */
  commits: TracedCommit[];
  overrides: TracedOverride[];
  unread: Unread[];
}

export interface UntracedCommit extends TracedCommit {
  files_changed: number;
  /** The first of them. */
  paths: string[];
  overrides: TracedOverride[];
}

/** The JSON of `pr-agent trace`. */
export interface Trace {
  /** `owner/repo`, or the clone's folder name where it has no remote. */
  repository: string;
  url: string | null;
  from: { ref: string; sha: string } | null;
  to: { ref: string; sha: string };
  traced_at: string;
  tickets: TracedTicket[];
  /** The commits that name no ticket, oldest first. Empty where tickets were named in place of a range. */
  untraced: UntracedCommit[];
  /** What this trace could not see. */
  notices: string[];
}
