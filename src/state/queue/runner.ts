import type { JobHandler } from '../../domain/queue.ts';
import { CALL_LIMIT_MS, toMs, waitAtMost } from '../timing.ts';
import { afterFailure, DONE, HANDED_BACK, type RunOutcome } from './outcome.ts';
import type { QueueSettings } from './settings.ts';

/** A job that this process has taken from its back end. */
export interface ClaimedJob {
  key: string;
  notes: unknown[];
  attempt: number;
  /** The run before this one ended with its worker. */
  interrupted: boolean;
  /** Extends the lease. False if it is lost. */
  renew(): Promise<boolean>;
}

/** Runs the handler on claimed jobs, in the same way for both back ends. */
export class Runner {
  stopping = false;
  private readonly handBacks = new Set<() => void>();

  constructor(
    private readonly handle: JobHandler,
    private readonly settings: QueueSettings,
  ) {}

  /** Never rejects. */
  run({ renew, interrupted, ...job }: ClaimedJob): Promise<RunOutcome> {
    if (this.stopping) return Promise.resolve(HANDED_BACK);
    const { attempts, leaseSeconds } = this.settings;
    const isLeased = leaseCheck(renew, toMs(leaseSeconds));
    return new Promise((resolve) => {
      const handBack = (): void => end(HANDED_BACK);
      const end = (outcome: RunOutcome): void => {
        this.handBacks.delete(handBack);
        resolve(outcome);
      };
      this.handBacks.add(handBack);
      this.handle({
        ...job,
        lastAttempt: job.attempt >= attempts,
        exhausted: interrupted && job.attempt > attempts,
        holdsLease: async () => this.handBacks.has(handBack) && isLeased(),
      }).then(
        () => end(DONE),
        (error: unknown) => end(afterFailure(error, job.attempt, this.settings)),
      );
    });
  }

  /** Hands back the runs that do not end in time. `recorded` resolves once the back end has every run's outcome. */
  async stop(recorded: Promise<unknown>): Promise<void> {
    this.stopping = true;
    if (this.handBacks.size > 0) await waitAtMost(toMs(this.settings.shutdownSeconds), recorded);
    for (const handBack of this.handBacks) handBack();
    await waitAtMost(CALL_LIMIT_MS, recorded);
  }
}

/** Each check renews the lease, so a true answer is good for a whole lease. */
function leaseCheck(renew: () => Promise<boolean>, leaseMs: number): () => Promise<boolean> {
  let confirmedAt = performance.now();
  return async () => {
    const askedAt = performance.now();
    try {
      if (!(await renew())) return false;
      confirmedAt = askedAt;
    } catch {
      // With the back end out of reach, the lease lasts as long as it was last granted for.
    }
    return performance.now() < confirmedAt + leaseMs;
  };
}
