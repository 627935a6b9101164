import type { StateSummary } from '../domain/state-summary.ts';
import { plural } from './text.ts';

function section(title: string, lines: string[]): string[] {
  return (lines.length ? lines : ['none']).map((line, index) => (index ? '' : title).padEnd(12) + line);
}

export function renderStats({ entries, cache, writes, suppressed, queue, verdicts }: StateSummary): string {
  const counts = (record: Record<string, number>): string[] =>
    Object.entries(record).map(([name, count]) => `${count} ${name.replace(':', ': ').replace(/[_-]/g, ' ')}`);
  const rate =
    cache.hit_rate === null
      ? []
      : [`${Math.round(100 * cache.hit_rate)}% hit rate: ${cache.hits} reused, ${cache.misses} computed`];
  return [
    ...section('Results', [
      `${plural(entries.pull_requests, 'pull request')}, ${plural(entries.tickets, 'ticket')}, ${entries.local} local`,
    ]),
    ...section('Cache', rate),
    ...section('Queue', [`${queue.waiting} waiting, ${queue.running} running`]),
    ...section('Written', counts(writes)),
    ...section('Suppressed', counts(suppressed)),
    ...section(
      'Overruled',
      Object.entries(verdicts).map(([status, { given, overruled }]) => `${overruled} of ${given} ${status}`),
    ),
  ].join('\n');
}
