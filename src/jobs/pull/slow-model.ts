import { LRUCache } from 'lru-cache';
import { hashOf } from '../../domain/hash.ts';
import type { VerificationRecord } from '../../domain/record.ts';

/** Each holds a change in memory. Past this many, a job waits for its model. */
const MOST_IN_BACKGROUND = 16;

export interface ResultSoFar {
  record: VerificationRecord;
  /** Set while the record holds only the engine's verdicts. It resolves once the whole result is ready. */
  modelDone?: Promise<void>;
}

interface SlowResult {
  early: VerificationRecord;
  whole: Promise<VerificationRecord>;
  done: Promise<void>;
  isDone: boolean;
}

/** The next run takes its result from here, since one that a failure degraded is never reused from the store. */
const slowResults = new LRUCache<string, SlowResult>({ max: 200, ttl: 600_000 });
/** The answer for an earlier push queues a run too, which must not ask a failed model again. */
const justTaken = new LRUCache<string, VerificationRecord>({ max: 200, ttl: 30_000 });
let inBackground = 0;

/**
 * The result that `compute` gives, or the early one that it offers once the model proves slow. The work then goes on
 * outside the job, so it holds up neither a worker nor the next push. `inputs` are all that the result depends on.
 */
export async function resultOrEarly(
  inputs: unknown,
  compute: (offer: (early: VerificationRecord) => void) => Promise<VerificationRecord>,
): Promise<ResultSoFar> {
  const id = hashOf(inputs);
  const known = slowResults.get(id);
  if (known && !known.isDone) return { record: known.early, modelDone: known.done };
  if (known) {
    slowResults.delete(id);
    const record = await known.whole;
    justTaken.set(id, record);
    return { record };
  }
  const taken = justTaken.get(id);
  if (taken) return { record: taken };

  return new Promise((resolve, reject) => {
    const whole = compute((early) => {
      if (inBackground >= MOST_IN_BACKGROUND) return;
      inBackground++;
      // A failure is met by the run that takes the result.
      const done = Promise.allSettled([whole]).then(() => {
        inBackground--;
        slow.isDone = true;
      });
      const slow: SlowResult = { early, whole, done, isDone: false };
      slowResults.set(id, slow);
      resolve({ record: early, modelDone: done });
    });
    whole.then((record) => resolve({ record }), reject);
  });
}
