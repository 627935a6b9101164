type Labels = Record<string, string>;

export type CounterName =
  'errors' | 'writes' | 'writes_suppressed' | 'cache_lookups' | 'files_processed' | 'deliveries';

export type HistogramName = 'job_duration_seconds' | 'lsp_duration_seconds' | 'symbols_per_file';

export interface Meter {
  count(name: CounterName, labels: Labels, amount?: number): void;
  observe(name: HistogramName, labels: Labels, value: number): void;
}

export const noMeter: Meter = { count: () => {}, observe: () => {} };
