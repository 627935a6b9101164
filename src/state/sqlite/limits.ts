import type { RateLimiter } from '../../domain/queue.ts';
import { toMs } from '../timing.ts';
import type { Sqlite } from './database.ts';

/** Bottleneck keeps its counts in memory or in Redis, so these are rows, which outlive a restart. */
export function sqliteLimits({ write }: Sqlite): RateLimiter {
  return {
    take: (allowances) =>
      write((sql) => {
        const now = Date.now();
        sql.run('DELETE FROM buckets WHERE ends_at <= ?', now);
        const ids = allowances.map(({ key, limit, periodSeconds }) => {
          const id = `${key}:${limit}:${periodSeconds}`;
          sql.run('INSERT OR IGNORE INTO buckets VALUES (?, ?, ?)', id, limit, now + toMs(periodSeconds));
          return id;
        });
        const emptyUntil = ids.flatMap(
          (id) =>
            sql.get<{ ends_at: number }>('SELECT ends_at FROM buckets WHERE id = ? AND remaining < 1', id)?.ends_at ??
            [],
        );
        if (emptyUntil.length > 0) return (Math.max(now + 1, ...emptyUntil) - now) / 1000;
        for (const id of ids) sql.run('UPDATE buckets SET remaining = remaining - 1 WHERE id = ?', id);
        return 0;
      }),
  };
}
