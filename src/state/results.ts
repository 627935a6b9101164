import { hashOf } from '../domain/hash.ts';
import type { Stamp, Verification } from '../domain/record.ts';
import type { Settings } from '../domain/settings/operator.ts';
import { rowDefaults } from '../domain/verdict.ts';
import { VERSION } from '../domain/version.ts';
import { decodeRecord, FORMAT_VERSION } from './format.ts';
import { keys } from './keys.ts';
import type { Lifetimes } from './lifetimes.ts';
import type { Stats } from './stats.ts';
import type { Store } from './store.ts';

export interface Computed<T> {
  value: T;
  /** A failure made it worse than it should be. */
  degraded: boolean;
}

export interface Lookup<T> {
  key: string;
  /** Everything that the result depends on, as plain data. */
  inputs: unknown;
  force: boolean;
  compute(previous: (T & Stamp) | null): Promise<Computed<T>>;
}

/** The rows of the first release lack the later fields. All its ticks rested on matching or on a model. */
function withRowDefaults<T extends object>(record: T): T {
  for (const ticket of (record as Partial<Verification>).verification_result?.tickets ?? [])
    ticket.criteria = ticket.criteria.map((row) => {
      const strength = row.status === 'evidenced' ? (row.basis === 'model' ? 'judged' : 'matched') : null;
      return 'strength' in (row as object) ? row : { ...row, ...rowDefaults(), strength };
    });
  return record;
}

/** What we computed, and when it may be used again. */
export class Results {
  constructor(
    private readonly store: Store,
    private readonly lifetimes: Lifetimes,
    private readonly stats: Stats,
    private readonly rules: Settings['state_management'],
    private readonly now: () => number,
  ) {}

  async stored<T>(key: string): Promise<(T & Stamp) | null> {
    const record = decodeRecord<T & Stamp>(await this.store.get(key), key);
    return record && withRowDefaults(record);
  }

  async reuseOrCompute<T>({ key, inputs, force, compute }: Lookup<T>): Promise<T & Stamp> {
    const fingerprint = hashOf([VERSION, inputs], this.rules.hash_algorithm);
    const [previous, retention] = await Promise.all([this.stored<T>(key), this.lifetimes.retentionSeconds()]);
    if (!force && previous?.metadata.fingerprint === fingerprint && (await this.isFresh(key, previous))) {
      await Promise.all([
        this.store.set(keys.lastUse(key), new Date(this.now()).toISOString(), retention),
        this.stats.lookup('hit'),
      ]);
      return { ...previous, cached: true, age_seconds: Math.floor(this.secondsSince(previous.last_analyzed)) };
    }
    const { value, degraded } = await compute(previous);
    const record = this.stamped(value, degraded ? null : fingerprint);
    await Promise.all([this.store.set(key, JSON.stringify(record), retention), this.stats.lookup('miss')]);
    return record;
  }

  /** Without a fingerprint, a record is never reused. */
  stamped<T>(value: T, fingerprint: string | null = null): T & Stamp {
    return {
      ...value,
      last_analyzed: new Date(this.now()).toISOString(),
      cached: false,
      age_seconds: 0,
      metadata: { version: FORMAT_VERSION, analyzer_version: VERSION, fingerprint },
    };
  }

  private async isFresh(key: string, { last_analyzed }: Stamp): Promise<boolean> {
    const age = this.secondsSince(last_analyzed);
    if (!this.rules.enable_caching || age >= this.rules.force_refresh_threshold) return false;
    const [lastUse, ttl] = await Promise.all([this.store.get(keys.lastUse(key)), this.lifetimes.ttlSeconds()]);
    return Math.min(age, this.secondsSince(lastUse ?? last_analyzed)) < ttl;
  }

  private secondsSince(time: string): number {
    return Math.max(0, this.now() - Date.parse(time)) / 1000;
  }
}
