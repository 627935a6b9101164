import type { StateSummary } from '../domain/state-summary.ts';
import { RESULTS } from './keys.ts';
import type { State } from './state.ts';

export async function summariseState({ store, stats }: State, queue: StateSummary['queue']): Promise<StateSummary> {
  const [results, { cache, writes, suppressed, verdicts, overruled }] = await Promise.all([
    store.keys(RESULTS),
    stats.totals(),
  ]);
  const stored = (kind: string): number => results.filter((key) => key.startsWith(`${RESULTS}${kind}:`)).length;
  const { hit: hits = 0, miss: misses = 0 } = cache;
  const statuses = [...new Set([...Object.keys(verdicts), ...Object.keys(overruled)])];
  return {
    entries: { pull_requests: stored('github'), tickets: stored('jira') + stored('issue'), local: stored('local') },
    cache: { hits, misses, hit_rate: hits + misses ? Math.round((1000 * hits) / (hits + misses)) / 1000 : null },
    writes,
    suppressed,
    queue,
    verdicts: Object.fromEntries(
      statuses.map((status) => [status, { given: verdicts[status] ?? 0, overruled: overruled[status] ?? 0 }]),
    ),
  };
}
