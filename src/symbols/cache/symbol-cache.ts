import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { ParsedFile } from '../../domain/symbol.ts';
import { type CacheDatabase, DamagedEntry, type Entry, openDatabase } from './database.ts';

export interface CacheOptions {
  dataDir: string;
  cacheTtlSeconds: number;
  cacheMaxMegabytes: number;
  log: Log;
  now?: () => number;
}

export interface CacheStats {
  entries: number;
  bytes: number;
}

// SQLITE_ERROR (other tables than ours), SQLITE_CORRUPT and SQLITE_NOTADB.
const DAMAGE_CODES = [1, 11, 26];

const isDamage = (error: unknown): boolean =>
  error instanceof DamagedEntry || DAMAGE_CODES.includes(Object(error).rawCode & 0xff);

const REST_MS = 10_000;

// A verdict need not wait for the cache, so entries are written a moment later, together.
const WRITE_DELAY_MS = 1000;
const MOST_UNWRITTEN = 100;

/** Never fails a request: a damaged cache is rebuilt, and one that is locked, full or read-only is passed by. */
export class SymbolCache {
  private readonly file: string;
  private readonly now: () => number;
  private database: CacheDatabase | null = null;
  private readonly unwritten = new Map<string, Entry>();
  private timer: NodeJS.Timeout | undefined;
  private restUntil = 0;
  private bytesSincePruning = Number.POSITIVE_INFINITY;

  constructor(private readonly options: CacheOptions) {
    // The format's version is in the name, so that two releases can share a data folder.
    this.file = join(options.dataDir, 'symbols-v1.db');
    this.now = options.now ?? Date.now;
  }

  get(key: string): ParsedFile | null {
    if (this.unwritten.has(key)) this.write();
    return this.attempt((database) => database.get(key, this.storedAfter()));
  }

  put(key: string, reading: ParsedFile): void {
    this.unwritten.set(key, { at: this.now(), reading });
    if (this.unwritten.size >= MOST_UNWRITTEN) this.write();
    else this.timer ??= setTimeout(() => this.write(), WRITE_DELAY_MS).unref();
  }

  stats(): CacheStats {
    this.write();
    return this.attempt((database) => database.stats()) ?? { entries: 0, bytes: 0 };
  }

  close(): void {
    this.write();
    this.disconnect();
  }

  private write(): void {
    this.timer = void clearTimeout(this.timer);
    if (this.unwritten.size === 0) return;
    const maxBytes = this.options.cacheMaxMegabytes * 1024 * 1024;
    this.attempt((database) => {
      this.bytesSincePruning += database.put(this.unwritten);
      if (this.bytesSincePruning < maxBytes / 100) return;
      // The margin is for what is written before the next look.
      database.prune(this.storedAfter(), maxBytes * 0.95);
      this.bytesSincePruning = 0;
    });
    this.unwritten.clear();
  }

  private disconnect(): void {
    this.database?.close();
    this.database = null;
  }

  private storedAfter(): number {
    return this.now() - this.options.cacheTtlSeconds * 1000;
  }

  private attempt<T>(work: (database: CacheDatabase) => T, rebuild = false): T | null {
    if (this.now() < this.restUntil) return null;
    try {
      if (rebuild) for (const suffix of ['', '-wal', '-shm']) rmSync(this.file + suffix, { force: true });
      this.database ??= openDatabase(this.file);
      return work(this.database);
    } catch (error) {
      this.disconnect();
      const fields = { file: this.file, cause: messageOf(error) };
      if (!rebuild && isDamage(error)) {
        this.options.log.warn(fields, 'The symbol cache is damaged, and is being rebuilt.');
        return this.attempt(work, true);
      }
      this.options.log.warn(fields, 'The symbol cache cannot be used for now, so files are read afresh.');
      this.restUntil = this.now() + REST_MS;
      return null;
    }
  }
}
