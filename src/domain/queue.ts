export interface QueuedJob {
  /** What to look at. One job runs per key, and waiting jobs with the same key merge. */
  key: string;
  /** Whose work it is, usually an installation. One busy group starves no other. */
  group: string;
}

export interface AddOptions {
  /** JSON for the key's inbox. It stays until a run that was handed it succeeds. */
  note?: unknown;
  delaySeconds?: number;
}

/** One run of a queued job. */
export interface JobRun {
  key: string;
  /** Oldest first. */
  notes: unknown[];
  /** Counts from 1, and starts again when a new event ends a back-off. A run that was put off is no attempt. */
  attempt: number;
  /** The attempts are used up, so a failure is now worth reporting. The job is retried all the same. */
  lastAttempt: boolean;
  /** The run before was a last attempt that ended with its worker, so the work itself may be what kills it. */
  exhausted: boolean;
  /** False once another worker may have taken the key, as after a long pause. */
  holdsLease(): Promise<boolean>;
}

export type JobHandler = (run: JobRun) => Promise<void>;

/** Thrown by a run to be started again later, with its notes, at no cost in attempts. */
export class PutOff extends Error {
  constructor(
    readonly seconds: number,
    options?: ErrorOptions,
  ) {
    super(`put off for ${seconds} s`, options);
  }
}

export interface QueueDepth {
  waiting: number;
  running: number;
  /** Jobs that failed their last attempt and are backing off. They do not count as waiting. */
  failing: number;
}

export interface Queue {
  /**
   * Resolves once the job is stored; a run that starts after that is then certain.
   * A key's first job runs at once. Those that follow within the batch window of that run's start become one run.
   */
  add(job: QueuedJob, options?: AddOptions): Promise<void>;
  /** A run that rejects is retried until one succeeds, and no sooner than a ServiceError's `retryAfterSeconds`. */
  work(handle: JobHandler): Promise<void>;
  depth(): Promise<QueueDepth>;
  /** Takes no more jobs, waits a bounded time for running ones, and hands back the rest. */
  close(): Promise<void>;
}

export interface Allowance {
  /** Names a bucket, such as `ticket:SHOP-142`. */
  key: string;
  /** How many it grants in each period. A period starts at first use. */
  limit: number;
  periodSeconds: number;
}

/** Shared by all workers. */
export interface RateLimiter {
  /** Takes one from every bucket and returns 0, or takes none and returns the seconds to wait. */
  take(allowances: readonly Allowance[]): Promise<number>;
}
