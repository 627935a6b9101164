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
  state: 'running' | 'done' | 'taken';
}

const WAITS_MS = 600_000;
/** The answer for an earlier push queues a run too, which must not ask a failed model again. */
const STAYS_TAKEN_MS = 30_000;

/** The results that a slow model is finishing outside their jobs, where it holds up neither a worker nor the next push. */
export class SlowResults {
  /** The next run takes its result from here, since one that a failure degraded is never reused from the store. */
  private readonly results = new LRUCache<string, SlowResult>({ max: 200, ttl: WAITS_MS });
  private running = 0;

  /**
   * The result that `compute` gives, or the early one that it offers once the model proves slow. `inputs` are all that
   * the result depends on.
   */
  async resultOrEarly(
    inputs: unknown,
    compute: (offer: (early: VerificationRecord) => void) => Promise<VerificationRecord>,
  ): Promise<ResultSoFar> {
    const id = hashOf(inputs);
    const known = this.results.get(id);
    if (known?.state === 'running') return { record: known.early, modelDone: known.done };
    if (known) return { record: await this.take(id, known) };
    return new Promise((resolve, reject) => {
      const whole = compute((early) => {
        if (this.running < MOST_IN_BACKGROUND) resolve({ record: early, modelDone: this.follow(id, early, whole) });
      });
      whole.then((record) => resolve({ record }), reject);
    });
  }

  private follow(id: string, early: VerificationRecord, whole: Promise<VerificationRecord>): Promise<void> {
    this.running++;
    // A failure is met by the run that takes the result.
    const done = Promise.allSettled([whole]).then(() => {
      this.running--;
      slow.state = 'done';
    });
    const slow: SlowResult = { early, whole, done, state: 'running' };
    this.results.set(id, slow);
    return done;
  }

  private async take(id: string, slow: SlowResult): Promise<VerificationRecord> {
    if (slow.state === 'taken') return slow.whole;
    this.results.delete(id);
    const record = await slow.whole;
    this.results.set(id, { ...slow, state: 'taken' }, { ttl: STAYS_TAKEN_MS });
    return record;
  }
}
