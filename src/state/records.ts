import { decodeRecord, encodeRecord } from './format.ts';
import type { Lifetimes } from './lifetimes.ts';
import type { Store } from './store.ts';

/** Versioned records of one type, each under its own key, kept for the retention time. */
export class Records<T extends object, Name extends unknown[]> {
  constructor(
    private readonly store: Store,
    private readonly lifetimes: Lifetimes,
    private readonly keyOf: (...name: Name) => string,
  ) {}

  async get(...name: Name): Promise<T | null> {
    const key = this.keyOf(...name);
    return decodeRecord<T>(await this.store.get(key), key);
  }

  async set(record: T, ...name: Name): Promise<void> {
    await this.store.set(this.keyOf(...name), encodeRecord(record), await this.lifetimes.retentionSeconds());
  }
}

/** Sets of versioned records. Each member has one writer, so writers to one set lose nothing of each other's. */
export class RecordSets<T extends { key: string }, Name extends unknown[]> {
  constructor(
    private readonly store: Store,
    private readonly lifetimes: Lifetimes,
    private readonly keyOf: (...name: Name) => string,
  ) {}

  /** In the order of their keys. */
  async list(...name: Name): Promise<T[]> {
    const key = this.keyOf(...name);
    const members = Object.values(await this.store.fields(key)).flatMap((text) => decodeRecord<T>(text, key) ?? []);
    return members.sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }));
  }

  async put(member: T, ...name: Name): Promise<void> {
    const retention = await this.lifetimes.retentionSeconds();
    await this.store.setField(this.keyOf(...name), member.key, encodeRecord(member), retention);
  }

  async drop(memberKey: string, ...name: Name): Promise<void> {
    await this.store.removeField(this.keyOf(...name), memberKey);
  }
}
