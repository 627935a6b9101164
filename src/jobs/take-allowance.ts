import { PutOff, type RateLimiter } from '../domain/queue.ts';
import type { Settings } from '../domain/settings/operator.ts';
import { HOUR_SECONDS } from '../domain/time.ts';

/** Counts one analysis of these tickets against the rate limits, or puts the job off. */
export async function takeAllowance(
  { limits, settings }: { limits: RateLimiter | null; settings: Settings },
  ticketKeys: readonly string[],
): Promise<void> {
  const { per_ticket, global } = settings.rate_limits;
  const wait = await limits?.take([
    ...ticketKeys.map((key) => ({ key: `ticket:${key}`, limit: per_ticket, periodSeconds: HOUR_SECONDS })),
    { key: 'global', limit: global, periodSeconds: HOUR_SECONDS },
  ]);
  if (wait) throw new PutOff(wait);
}
