import type { Log } from '../domain/log.ts';
import type { Meter } from '../domain/meter.ts';
import type { HeadEntry, PullMemory } from '../domain/pull-memory.ts';
import type { PullProgress } from '../domain/pull-progress.ts';
import type { Settings } from '../domain/settings/operator.ts';
import type { Mode } from '../domain/settings/repository.ts';
import { keys } from './keys.ts';
import { Lifetimes } from './lifetimes.ts';
import { RecordSets, Records } from './records.ts';
import { Results } from './results.ts';
import { Stats } from './stats.ts';
import type { Store } from './store.ts';

export interface State {
  store: Store;
  lifetimes: Lifetimes;
  stats: Stats;
  results: Results;
  pulls: Records<PullMemory, [prKey: string]>;
  /** The mode that a repository's settings had when they could last be read. */
  modes: Records<{ mode: Mode }, [repository: string]>;
  /** A model's replies. */
  answers: Records<{ text: string }, [repository: string, hash: string]>;
  /** Marks the commits on which a workflow has run, so that there may be reports. */
  workflows: Records<object, [repository: string, sha: string]>;
  /** What was read from an artifact, as compressed JSON in Base64. */
  artifacts: Records<{ gzipped: string }, [repository: string, hash: string]>;
  /** When a routine last ran, and when it last left nothing to come back to. */
  routines: Records<{ at: string; finishedAt: string | null }, [name: string]>;
  heads: RecordSets<HeadEntry, [repository: string, sha: string]>;
  progress: RecordSets<PullProgress, [ticketKey: string]>;
  /** The repositories that we hold data of. */
  installations: RecordSets<{ key: string }, [id: number]>;
  /** Repositories that uninstalled the app, so that every machine drops its git cache of them. */
  removed: RecordSets<{ key: string }, []>;
}

export function createState(
  store: Store,
  settings: Settings,
  log: Log,
  meter: Meter,
  now: () => number = Date.now,
): State {
  const lifetimes = new Lifetimes(store, settings.cache, log);
  const stats = new Stats(store, meter);
  return {
    store,
    lifetimes,
    stats,
    results: new Results(store, lifetimes, stats, settings.state_management, now),
    pulls: new Records(store, lifetimes, keys.pull),
    modes: new Records(store, lifetimes, keys.mode),
    answers: new Records(store, lifetimes, keys.answer),
    workflows: new Records(store, lifetimes, keys.workflows),
    artifacts: new Records(store, lifetimes, keys.artifact),
    routines: new Records(store, lifetimes, keys.routine),
    heads: new RecordSets(store, lifetimes, keys.head),
    progress: new RecordSets(store, lifetimes, keys.progress),
    installations: new RecordSets(store, lifetimes, keys.installation),
    removed: new RecordSets(store, lifetimes, () => keys.removed),
  };
}
