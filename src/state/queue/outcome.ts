import { failedWith, ServiceError } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import { toMs } from '../backend/timing.ts';
import type { Outcome } from './ledger.ts';
import type { QueueSettings } from './settings.ts';

const LONGEST_BACKOFF_SECONDS = 3600;

/** A last attempt that died has told nobody, so it is repeated, but not for ever: it may be what kills the worker. */
const REPEATS_OF_LAST_ATTEMPT = 5;

export const DONE: Outcome = { retryInMs: null, holdMs: 0, free: false };

export const HANDED_BACK: Outcome = { retryInMs: 0, holdMs: 0, free: true };

export function afterFailure(error: unknown, attempt: number, settings: QueueSettings): Outcome {
  if (error instanceof PutOff) return { retryInMs: toMs(error.seconds), holdMs: 0, free: true };
  if (failedWith(error, 'rate-limited')) {
    // Without a Retry-After, wait as long as we ever do: these tries are not counted, so the wait cannot grow.
    const holdMs = toMs(error.retryAfterSeconds ?? 0) || backoffMs(settings.attempts, settings);
    return { retryInMs: holdMs, holdMs, free: true };
  }
  const holdMs = error instanceof ServiceError ? toMs(error.retryAfterSeconds ?? 0) : 0;
  const retryInMs = attempt < settings.attempts ? Math.max(holdMs, backoffMs(attempt, settings)) : null;
  return { retryInMs, holdMs, free: false };
}

export function afterLostLease(attempt: number, settings: QueueSettings): Outcome {
  if (attempt >= settings.attempts + REPEATS_OF_LAST_ATTEMPT) return DONE;
  // Jobs that keep dying together are spread out, so that one which kills its worker does not take the others along.
  const retryInMs = attempt < settings.attempts ? 0 : Math.ceil(Math.random() * backoffMs(attempt, settings));
  return { retryInMs, holdMs: 0, free: false };
}

function backoffMs(attempt: number, { backoffSeconds }: QueueSettings): number {
  return toMs(Math.min(backoffSeconds * 2 ** (attempt - 1), Math.max(backoffSeconds, LONGEST_BACKOFF_SECONDS)));
}
