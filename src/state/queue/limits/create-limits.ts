import type Bottleneck from 'bottleneck';
import type { Allowance, Limits } from '../../../domain/queue.ts';

/** One period of an allowance. It starts at first use, with a full reservoir. */
export interface Bucket {
  limiter: Bottleneck;
  endsInMs: number;
}

/** Lends the current buckets of these allowances, in the same order. */
export type Buckets = <T>(allowances: readonly Allowance[], use: (buckets: Bucket[]) => Promise<T>) => Promise<T>;

const TRIES = 5;
const CONTENDED_SECONDS = 1;

export function createLimits(withBuckets: Buckets): Limits {
  return {
    async take(allowances) {
      if (allowances.length === 0) return 0;
      // In one order for everybody, so that two callers cannot each hold what the other needs.
      const ordered = allowances.toSorted((a, b) => (a.key < b.key ? -1 : 1));
      return withBuckets(ordered, async (buckets) => {
        for (let tries = 0; tries < TRIES; tries++) {
          const wait = await secondsToWait(buckets);
          if (wait > 0) return wait;
          if (await takeFromAll(buckets)) return 0;
        }
        return CONTENDED_SECONDS;
      });
    },
  };
}

async function secondsToWait(buckets: Bucket[]): Promise<number> {
  const waits = buckets.map(async ({ limiter, endsInMs }) =>
    ((await limiter.currentReservoir()) ?? 0) >= 1 ? 0 : Math.max(endsInMs, 1) / 1000,
  );
  return Math.max(...(await Promise.all(waits)));
}

/** Gives everything back if another caller got the last of a bucket first. */
async function takeFromAll(buckets: Bucket[]): Promise<boolean> {
  for (const [index, { limiter }] of buckets.entries()) {
    if ((await limiter.incrementReservoir(-1)) >= 0) continue;
    await Promise.all(buckets.slice(0, index + 1).map((taken) => taken.limiter.incrementReservoir(1)));
    return false;
  }
  return true;
}
