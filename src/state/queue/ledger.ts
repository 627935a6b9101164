import type { Job, QueueDepth } from '../../domain/queue.ts';

export interface Entry extends Job {
  /** JSON text. */
  note: string | null;
  delayMs: number;
}

export interface Lease {
  key: string;
  /** Names one run. Whatever is done under an older token has no effect. */
  token: string;
  attempt: number;
}

export interface Claim extends Lease, Job {
  /** JSON texts, oldest first. */
  notes: string[];
}

export interface Outcome {
  /** Null ends the job, and removes the notes that its run was handed. */
  retryInMs: number | null;
  /** For this long not even a new event starts the key. */
  holdMs: number;
  /** The run does not count as an attempt. */
  free: boolean;
}

/** In how many milliseconds a job needs a turn; null if it needs none, or has one coming. */
export type TurnIn = number | null;

/**
 * The durable record of each key, changed atomically, with the same fields on both back ends:
 * - due: when the next run may start. A claim clears it, so an event during a run sets it anew.
 * - not before: the end of the batch window or of a Retry-After. A new event is due no sooner.
 * - attempts: the runs begun, less the free ones. An event that cuts a back-off short gives one back,
 *   or a burst of events during an outage would use them all up.
 * - lease, and the last note handed to the run that holds it.
 *
 * Groups take turns: each is due when its first job is, but goes to the back of the line once served.
 */
export interface Ledger {
  /** One result for each entry. An entry that is refused does not fail the others. */
  add(entries: readonly Entry[]): Promise<(TurnIn | Error)[]>;
  /** Leases the longest-due job of the group whose turn it is. */
  claim(token: string): Promise<Claim | null>;
  renew(lease: Lease): Promise<boolean>;
  finish(lease: Lease, outcome: Outcome): Promise<TurnIn>;
  /** Finishes another worker's run, unless its lease has been renewed meanwhile. */
  revoke(lease: Lease, outcome: Outcome): Promise<TurnIn>;
  /** How many jobs could start now, and the leases that ran out. */
  overdue(): Promise<{ due: number; lapsed: Lease[] }>;
  depth(): Promise<QueueDepth>;
}
