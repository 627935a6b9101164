import { PutOff, type RateLimiter } from '../domain/queue.ts';
import type { Settings } from '../domain/settings/operator.ts';
import { HOUR_SECONDS } from '../domain/time.ts';
import type { CommandComment } from '../domain/work.ts';

interface Limited {
  limits: RateLimiter | null;
  settings: Settings;
}

/** Counts one analysis of these tickets against the rate limits, or puts the job off. */
export async function takeAllowance({ limits, settings }: Limited, ticketKeys: readonly string[]): Promise<void> {
  const { per_ticket, global } = settings.rate_limits;
  const wait = await limits?.take([
    ...ticketKeys.map((key) => ({ key: `ticket:${key}`, limit: per_ticket, periodSeconds: HOUR_SECONDS })),
    { key: 'global', limit: global, periodSeconds: HOUR_SECONDS },
  ]);
  if (wait) throw new PutOff(wait);
}

/** Counts each comment against its author's rate limit. Gives, by comment id, the seconds that it must wait. */
export async function takeCommandAllowance(
  { limits, settings }: Limited,
  comments: readonly CommandComment[],
): Promise<Map<number, number>> {
  const waits = new Map<number, number>();
  for (const { id, author, createdAt } of comments) {
    // Old commands are read again only after a loss of state, and do not count a second time.
    if (!limits || Date.now() - Date.parse(createdAt) > HOUR_SECONDS * 1000) continue;
    const key = `user:${author.toLowerCase()}`;
    waits.set(id, await limits.take([{ key, limit: settings.rate_limits.per_user, periodSeconds: HOUR_SECONDS }]));
  }
  return waits;
}
