import type Bottleneck from 'bottleneck';
import { toMs } from '../../backend/timing.ts';
import type { Buckets } from './create-limits.ts';

/** Buckets in this process's memory. They have no timers; ended ones are swept out as others are made. */
export function localBuckets(): Buckets {
  const buckets = new Map<string, { limiter: Bottleneck; endsAt: number }>();
  let sweepAtSize = 0;

  function sweep(now: number): void {
    for (const [id, { endsAt }] of buckets) if (endsAt <= now) buckets.delete(id);
    sweepAtSize = 2 * buckets.size + 100;
  }

  return async (allowances, use) => {
    const { default: Limiter } = await import('bottleneck');
    const now = performance.now();
    if (buckets.size >= sweepAtSize) sweep(now);
    const current = allowances.map(({ key, limit, periodSeconds }) => {
      const id = `${key}:${limit}:${periodSeconds}`;
      let bucket = buckets.get(id);
      if (!bucket || bucket.endsAt <= now) {
        bucket = { limiter: new Limiter({ reservoir: Math.floor(limit) }), endsAt: now + toMs(periodSeconds) };
        buckets.set(id, bucket);
      }
      return { limiter: bucket.limiter, endsInMs: Math.ceil(bucket.endsAt - now) };
    });
    return use(current);
  };
}
