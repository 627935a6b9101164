/** The JSON of `pr-agent state stats`. */
export interface StateSummary {
  entries: { pull_requests: number; tickets: number; local: number };
  cache: { hits: number; misses: number; hit_rate: number | null };
  /** By target. */
  writes: Record<string, number>;
  /** By `target:reason`. */
  suppressed: Record<string, number>;
  queue: { waiting: number; running: number };
  /** By the status that analysis gave. */
  verdicts: Record<string, { given: number; overruled: number }>;
}
