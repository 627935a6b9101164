import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { CounterName, HistogramName, Meter } from '../../domain/meter.ts';
import type { QueueDepth } from '../../domain/queue.ts';

const COUNTERS: Record<CounterName, [help: string, labels: string[]]> = {
  deliveries: ['Webhook deliveries, by the status that we answered.', ['route', 'status']],
  errors: ['Failures, by kind.', ['kind']],
  writes: ['Checks and comments written.', ['target']],
  writes_suppressed: ['Writes left out because there was no news.', ['target', 'reason']],
  cache_lookups: ['Look-ups of results and symbol trees.', ['cache', 'result']],
  files_processed: ['Changed files analysed.', []],
};

const HISTOGRAMS: Record<HistogramName, [help: string, labels: string[], buckets: number[]]> = {
  job_duration_seconds: ['How long a job ran.', ['kind', 'outcome'], [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300]],
  lsp_duration_seconds: [
    'How long a language server took over one file.',
    ['language'],
    [0.002, 0.01, 0.05, 0.25, 1, 5, 30],
  ],
  symbols_per_file: ['Symbols in one file.', ['language'], [0, 5, 20, 50, 200, 1000]],
};

export interface Levels {
  queueDepth(): Promise<QueueDepth>;
  symbolCache(): { entries: number; bytes: number };
}

export interface Metrics extends Meter {
  contentType: string;
  render(levels: Levels): Promise<string>;
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const counters = new Map(
    Object.entries(COUNTERS).map(([name, [help, labelNames]]) => [
      name,
      new Counter({ name: `pr_agent_${name}_total`, help, labelNames, registers }),
    ]),
  );
  const histograms = new Map(
    Object.entries(HISTOGRAMS).map(([name, [help, labelNames, buckets]]) => [
      name,
      new Histogram({ name: `pr_agent_${name}`, help, labelNames, buckets, registers }),
    ]),
  );
  const depth = new Gauge({
    name: 'pr_agent_queue_depth',
    help: 'Jobs in the queue.',
    labelNames: ['state'],
    registers,
  });
  const failing = new Gauge({ name: 'pr_agent_failing_jobs', help: 'Jobs past their last attempt.', registers });
  const entries = new Gauge({ name: 'pr_agent_symbol_cache_entries', help: 'Files in the symbol cache.', registers });
  const bytes = new Gauge({ name: 'pr_agent_symbol_cache_bytes', help: 'The size of the symbol cache.', registers });
  return {
    contentType: registry.contentType,
    count: (name, labels, amount = 1) => counters.get(name)?.inc(labels, amount),
    observe: (name, labels, value) => histograms.get(name)?.observe(labels, value),
    async render({ queueDepth, symbolCache }) {
      // With storage down the depth is unknown, and the other figures matter most.
      depth.reset();
      const jobs = await queueDepth().catch(() => null);
      if (jobs) {
        depth.set({ state: 'waiting' }, jobs.waiting);
        depth.set({ state: 'running' }, jobs.running);
        failing.set(jobs.failing);
      }
      const cache = symbolCache();
      entries.set(cache.entries);
      bytes.set(cache.bytes);
      return registry.metrics();
    },
  };
}
