import type { Model } from '../analysis/judge/model.ts';
import type { GitCache } from '../changes/git-cache.ts';
import type { Settings } from '../config/settings.ts';
import type { Log } from '../domain/log.ts';
import type { Meter } from '../domain/meter.ts';
import type { SymbolSource } from '../domain/symbol.ts';
import type { Enqueue } from '../domain/work.ts';
import type { GitHub } from '../github/github.ts';
import type { Jira } from '../jira/jira.ts';
import type { Limits } from '../queue/queue.ts';
import type { State } from '../state/state.ts';

/** What it takes to judge a change or grade a ticket that is at hand. */
export interface Analyser {
  settings: Settings;
  state: State;
  log: Log;
  meter: Meter;
  symbols: SymbolSource;
  model: Model | null;
}

/** What it takes to follow pull requests and tickets. */
export interface Services extends Analyser {
  github: GitHub;
  githubHost: string;
  jira: Jira | null;
  gitCache: GitCache;
  /** Null for a person's own command, which is not rate-limited. */
  limits: Limits | null;
  enqueue: Enqueue;
  /** Signs our comments' markers. */
  markerSecret: string;
  /** Whether to read any Jira project that the token can, and not only the mapped ones. */
  readsAnyProject: boolean;
}
