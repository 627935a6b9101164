import type { Meter } from '../domain/meter.ts';
import type { Status } from '../domain/verdict.ts';
import { keys } from './keys.ts';
import type { Store } from './store.ts';

export type WriteTarget = 'check' | 'pr_comment' | 'jira_comment';

type Group = 'cache' | 'writes' | 'suppressed' | 'verdicts' | 'overruled';

/** Running totals, shared by all processes, for `state stats`. Each also goes to this process's metrics. */
export class Stats {
  constructor(
    private readonly store: Store,
    private readonly meter: Meter,
  ) {}

  lookup(result: 'hit' | 'miss'): Promise<void> {
    this.meter.count('cache_lookups', { cache: 'results', result });
    return this.add('cache', result);
  }

  wrote(target: WriteTarget): Promise<void> {
    this.meter.count('writes', { target });
    return this.add('writes', target);
  }

  suppressed(target: WriteTarget, reason: string): Promise<void> {
    this.meter.count('writes_suppressed', { target, reason });
    return this.add('suppressed', `${target}:${reason}`);
  }

  gave(status: Status): Promise<void> {
    return this.add('verdicts', status);
  }

  overruled(status: Status): Promise<void> {
    return this.add('overruled', status);
  }

  async totals(): Promise<Record<Group, Record<string, number>>> {
    const totals: Record<Group, Record<string, number>> = {
      cache: {},
      writes: {},
      suppressed: {},
      verdicts: {},
      overruled: {},
    };
    for (const [field, count] of Object.entries(await this.store.fields(keys.stats)).sort()) {
      const [group, name = ''] = field.split(' ');
      const counts = totals[group as Group];
      if (counts) counts[name] = Number(count);
    }
    return totals;
  }

  private async add(group: Group, name: string): Promise<void> {
    await this.store.increment(keys.stats, `${group} ${name}`);
  }
}
