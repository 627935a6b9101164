import type { OwnComment } from '../domain/comments.ts';
import type { CheckContent, OwnCheck } from '../domain/forge.ts';
import type { HeadEntry, PullMemory } from '../domain/pull-memory.ts';
import type { PullProgress } from '../domain/pull-progress.ts';
import type { Mode } from '../domain/settings/repository.ts';
import type { Note } from '../domain/work.ts';
import type { Report } from '../report/markdown.ts';
import type { Decision } from './markers/publish-rule.ts';
import type { PullMarker } from './markers/pull-marker.ts';

// What decide hands to publish. All of it is plain data.

export interface PlannedReply {
  /** The id of the comment that held the command. */
  comment: number;
  reaction: 'eyes' | '+1' | 'confused';
  /** Markdown, or null where the reaction says it all. */
  body: string | null;
  /** Our replies to it so far. */
  listed: OwnComment[];
}

export type PlannedExplanation = Omit<PlannedReply, 'reaction'>;

/** Earlier reports that quoted what not every reader may see now. */
export interface Withdrawal {
  checks: number[];
  comments: number[];
  enforce: boolean;
}

export interface PlannedCheck {
  sha: string;
  content: CheckContent;
  /** The run to edit. Without one, a new run is created. */
  existing: OwnCheck | undefined;
}

export interface PlannedComment {
  decision: Decision;
  /** Our reports as this run listed them. All but the oldest are twins, and go. */
  listed: OwnComment[];
  report: Report;
  marker: PullMarker;
}

export interface PlannedJob {
  kind: 'pull' | 'ticket';
  subject: string;
  note: Note;
  delaySeconds?: number;
}

/** Every write of one run, in the order in which they are made. */
export interface Plan {
  mode?: Mode;
  replies?: PlannedReply[];
  withdrawal?: Withdrawal;
  /** The pull request's entry at its head commit. Where that is news, `wake` lists the known siblings. */
  head?: { entry: HeadEntry; wake: string[] | null };
  check?: PlannedCheck;
  mergeGroupChecks?: PlannedCheck[];
  /** Where the pull request stands on each ticket. */
  progress?: [ticket: string, PullProgress][];
  jobs?: PlannedJob[];
  comment?: PlannedComment;
  explanations?: PlannedExplanation[];
  /** A commit that is the pull request's head no more. */
  leftHead?: string;
  /** It comes last, so that it never claims a write that has not happened. */
  memory?: PullMemory;
}
