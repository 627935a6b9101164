import type { Conclusion } from './check.ts';
import type { CiRun, ReviewState } from './verdict.ts';

// Every method rejects with a ServiceError. Listings cover all pages. Times are ISO 8601 in UTC.

export interface RepositoryInfo {
  /** `owner/name` as GitHub spells it today. */
  name: string;
  url: string;
  cloneUrl: string;
  private: boolean;
  defaultBranch: string;
}

export interface PullRequest {
  repository: RepositoryInfo;
  number: number;
  url: string;
  title: string;
  body: string;
  author: string;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  labels: string[];
  requestedReviewers: string[];
  headSha: string;
  headRef: string;
  /** GitHub's `base.sha`: reliably neither the branch's tip nor the merge base. */
  baseSha: string;
  baseRef: string;
  mergeCommitSha: string | null;
  createdAt: string;
  updatedAt: string;
  mergedAt: string | null;
}

export interface BranchComparison {
  mergeBase: string;
  /** The messages of up to 100 of the head's own commits, merges left out. */
  messages: string[];
  /** The paths that differ, old names included. Null where there are more than GitHub lists. */
  paths: string[] | null;
}

export interface IssueComment {
  id: number;
  body: string;
  author: string;
  byBot: boolean;
  /** Written by this app, or by this token's user: proven by the author, never by the text. */
  ours: boolean;
  edited: boolean;
  createdAt: string;
}

export interface Annotation {
  path: string;
  startLine: number;
  endLine: number;
  level: 'warning' | 'failure';
  title: string;
  message: string;
}

/** Always a completed run. */
export interface CheckContent {
  externalId: string;
  conclusion: Conclusion;
  title: string;
  summary: string;
  annotations: Annotation[];
}

export interface OwnCheck {
  id: number;
  externalId: string;
  startedAt: string;
}

export interface Issue {
  /** Where it lives today, after any transfer. */
  repository: string;
  repositoryIsPrivate: boolean;
  number: number;
  /** GitHub's own JSON for the issue. */
  raw: unknown;
}

export interface IssueHistory {
  /** Each version of the body, oldest first. Empty if it was never edited. */
  revisions: { editor: string; at: string; body: string }[];
  reopenedAt: string | null;
}

/** What a workflow run uploaded. */
export interface Artifact {
  id: number;
  name: string;
  bytes: number;
  expired: boolean;
  /** Some jobs of its run were run again after it. */
  ofEarlierAttempt: boolean;
  fromFork: boolean;
}

/** One repository, as one installation or token sees it. */
export interface RepositoryApi {
  info(): Promise<RepositoryInfo>;
  /** The value of an `Authorization` header for git over HTTP, or null without credentials. */
  gitAuthorization(): Promise<string | null>;
  /** A file's bytes on the default branch, or null if there is no such file. */
  defaultBranchFile(path: string): Promise<Uint8Array | null>;

  pull(number: number): Promise<PullRequest>;
  /** Most recently updated first. */
  openPulls(updatedSince?: string): Promise<PullRequest[]>;
  /** Most recently merged first. */
  mergedPulls(count: number): Promise<PullRequest[]>;
  openPullsWithHead(sha: string): Promise<number[]>;
  /** `base` is a branch or a commit. */
  /** The names at the top of a commit. */
  topLevel(sha: string): Promise<string[]>;
  compare(base: string, headSha: string): Promise<BranchComparison>;
  /** Whether `sha` is `ref` or one of its ancestors. False for a commit that the repository does not have. */
  contains(ref: string, sha: string): Promise<boolean>;
  /** Keys such as `owner/repo#7` of the issues that the pull request closes, those linked by hand included. */
  closingIssues(number: number): Promise<string[]>;
  /** A commit's current jobs, statuses and unfinished workflows, without our own check and the Action's own job. */
  ciRuns(sha: string, ownName: string, ownJob?: string): Promise<CiRun[]>;
  /** Those of the newest run of each workflow that tests this commit, and whether any run but our own goes on. */
  artifactsAt(sha: string, ownRun?: number): Promise<{ ci: 'none' | 'running' | 'ended'; artifacts: Artifact[] }>;
  /** Null if it is larger than that. Rejects with `not-found` once it has expired. */
  downloadArtifact(id: number, mostBytes: number): Promise<Buffer | null>;
  /** Counts only people with write permission other than the author, and only approvals of the head commit. */
  reviews(pull: PullRequest): Promise<ReviewState>;
  /** Who last put this label on. */
  labelledBy(number: number, label: string): Promise<string | null>;
  canWrite(user: string): Promise<boolean>;

  /** Rejects with `not-found` if the number is a pull request's, or the issue is deleted or hidden. */
  issue(number: number): Promise<Issue>;
  issueHistory(number: number): Promise<IssueHistory>;
  /** Their keys, such as `owner/repo#7`. */
  subIssues(number: number): Promise<string[]>;

  /** Oldest first. */
  comments(number: number): Promise<IssueComment[]>;
  createComment(number: number, body: string): Promise<number>;
  updateComment(id: number, body: string): Promise<void>;
  /** Succeeds if the comment is already gone. */
  deleteComment(id: number): Promise<void>;
  react(commentId: number, reaction: 'eyes' | '+1' | 'confused'): Promise<void>;

  /** This app's runs of that name on a commit, oldest first. */
  ownChecks(sha: string, name: string): Promise<OwnCheck[]>;
  createCheck(sha: string, name: string, content: CheckContent): Promise<number>;
  /** GitHub appends annotations, so this sends none. */
  updateCheck(id: number, content: Omit<CheckContent, 'annotations'>): Promise<void>;
}

export interface Installation {
  id: number;
  account: string;
  createdAt: string;
  suspended: boolean;
  permissions: Record<string, string>;
  events: string[];
}

/** What only the app itself may ask. */
export interface AppApi {
  identity(): Promise<{ id: number; slug: string; permissions: Record<string, string>; events: string[] }>;
  installations(): Promise<Installation[]>;
  /** Rejects with `not-found` where the app is not installed. */
  installationOf(repository: string): Promise<Installation>;
  repositories(installationId: number): Promise<RepositoryInfo[]>;
  /** One id for each event since that time that no attempt delivered. */
  failedDeliveries(since: string): Promise<{ id: string; guid: string; attempts: number }[]>;
  redeliver(id: string): Promise<void>;
}

/** The service that hosts the repositories. */
export interface Forge {
  /** Without an installation id, an app looks it up on first use. A token ignores it. */
  repository(name: string, installationId?: number): RepositoryApi;
  /** Null when working with a token. */
  app: AppApi | null;
}
