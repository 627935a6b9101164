import { failedWith, ServiceError } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import { HOUR_SECONDS } from '../../domain/time.ts';
import { toMs } from '../timing.ts';
import type { QueueSettings } from './settings.ts';

/** An outage ends by itself, and the work should follow soon. Other failures wait for a person. */
const LONGEST_BACKOFF_SECONDS = { outage: 300, other: HOUR_SECONDS };

/** What becomes of a job after a run. */
export interface RunOutcome {
  /** Null ends the job, and removes the notes that its run was handed. */
  retryInMs: number | null;
  /** For this long not even a new event starts the key. */
  holdMs: number;
  countsAsAttempt: boolean;
}

export const DONE: RunOutcome = { retryInMs: null, holdMs: 0, countsAsAttempt: true };

export const HANDED_BACK: RunOutcome = { retryInMs: 0, holdMs: 0, countsAsAttempt: false };

export function afterFailure(error: unknown, attempt: number, settings: QueueSettings): RunOutcome {
  if (error instanceof PutOff) return { retryInMs: toMs(error.seconds), holdMs: 0, countsAsAttempt: false };
  const holdMs = error instanceof ServiceError ? toMs(error.retryAfterSeconds ?? 0) : 0;
  if (failedWith(error, 'rate-limited')) {
    // These tries are not counted, so the wait cannot grow. Without a Retry-After, it is that of a last attempt.
    const waitMs = holdMs || backoffMs(error, settings.attempts, settings);
    return { retryInMs: waitMs, holdMs: waitMs, countsAsAttempt: false };
  }
  return { retryInMs: Math.max(holdMs, backoffMs(error, attempt, settings)), holdMs, countsAsAttempt: true };
}

function backoffMs(error: unknown, attempt: number, { backoffSeconds }: QueueSettings): number {
  const longest = LONGEST_BACKOFF_SECONDS[error instanceof ServiceError && error.transient ? 'outage' : 'other'];
  return toMs(Math.min(backoffSeconds * 2 ** (attempt - 1), Math.max(backoffSeconds, longest)));
}
