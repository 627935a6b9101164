import type { GitCache } from '../adapters/git/git-cache.ts';
import type { Forge } from '../domain/forge.ts';
import type { Log } from '../domain/log.ts';
import type { Meter } from '../domain/meter.ts';
import type { Model } from '../domain/model.ts';
import type { RateLimiter } from '../domain/queue.ts';
import type { Settings } from '../domain/settings/operator.ts';
import type { SymbolSource } from '../domain/symbol.ts';
import type { Tracker } from '../domain/tracker.ts';
import type { Enqueue } from '../domain/work.ts';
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
  github: Forge;
  trackers: readonly Tracker[];
  gitCache: GitCache;
  /** Null for a person's own command, which is not rate-limited. */
  limits: RateLimiter | null;
  enqueue: Enqueue;
  /** Signs our comments' markers. */
  markerSecret: string;
}
