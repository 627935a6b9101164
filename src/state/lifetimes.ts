import type { Log } from '../domain/log.ts';
import type { Settings } from '../domain/settings/operator.ts';
import { DAY_SECONDS } from '../domain/time.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

/** How long results are reused and records kept: the settings, under their live overrides. */
export class Lifetimes {
  constructor(
    private readonly store: Store,
    private readonly cache: Settings['cache'],
    private readonly log: Log,
  ) {}

  async ttlSeconds(): Promise<number> {
    return Math.min((await this.override(keys.ttlOverride, 0)) ?? this.cache.default_ttl, this.cache.max_ttl);
  }

  async retentionSeconds(): Promise<number> {
    return ((await this.override(keys.retentionOverride, 1)) ?? this.cache.retention_days) * DAY_SECONDS;
  }

  private async override(key: string, least: number): Promise<number | null> {
    const value = await this.store.get(key);
    if (value === null) return null;
    if (/^\d{1,9}$/.test(value.trim()) && Number(value) >= least) return Number(value);
    this.log.warn({ key }, `Ignoring ${key}: set it to a whole number from ${least} up.`);
    return null;
  }
}
