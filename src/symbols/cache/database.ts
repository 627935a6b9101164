import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'libsql';
import type { ParsedFile } from '../../domain/symbol.ts';
import { fromRows, toRows } from './rows.ts';

// A damaged cache is rebuilt, so no write waits for the disk.
const SCHEMA = `
  PRAGMA busy_timeout = 2000;
  PRAGMA synchronous = OFF;
  PRAGMA auto_vacuum = INCREMENTAL;
  PRAGMA journal_mode = WAL;
  PRAGMA journal_size_limit = 4194304;
  CREATE TABLE IF NOT EXISTS outlines (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, stored_at INTEGER NOT NULL, incomplete INTEGER NOT NULL,
    checksum TEXT NOT NULL, symbols TEXT NOT NULL, syntax TEXT
  );
  CREATE INDEX IF NOT EXISTS outlines_by_age ON outlines (stored_at);
  CREATE VIEW IF NOT EXISTS symbols AS
    SELECT outlines.key AS outline, entry.key AS ordinal, value ->> 0 AS parent, value ->> 1 AS depth, value ->> 2 AS path,
      value ->> 3 AS name, value ->> 4 AS kind
    FROM outlines, json_each(outlines.symbols) AS entry;
`;

const checksumOf = (rows: string, syntax: string): string =>
  createHash('sha1').update(rows).update(syntax).digest('base64');

export interface Entry {
  /** When it was read, in milliseconds. */
  at: number;
  reading: ParsedFile;
}

export class DamagedEntry extends Error {}

export type CacheDatabase = ReturnType<typeof openDatabase>;

/** One row a file, so that a hit is one read. The `symbols` view lists each symbol with its parent, depth and path. */
export function openDatabase(file: string) {
  // The cache holds signatures and docstrings of private code.
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const Database: typeof Sqlite = createRequire(import.meta.url)('libsql');
  const database = new Database(file);
  try {
    database.exec(SCHEMA);
    // A cache that version 0.2 made lacks this column.
    if (!database.prepare("SELECT 1 FROM pragma_table_info('outlines') WHERE name = 'syntax'").get())
      database.exec('ALTER TABLE outlines ADD COLUMN syntax TEXT');
  } catch (error) {
    database.close();
    throw error;
  }
  const select = database
    .prepare('SELECT incomplete, checksum, symbols, syntax FROM outlines WHERE key = ? AND stored_at > ?')
    .raw();
  const insert = database.prepare(
    'INSERT OR REPLACE INTO outlines (key, stored_at, incomplete, checksum, symbols, syntax) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const size = database
    .prepare(
      'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size',
    )
    .raw();
  const count = database.prepare('SELECT count(*) FROM outlines').raw();
  const expire = database.prepare('DELETE FROM outlines WHERE stored_at <= ?');
  const evict = database.prepare(
    'DELETE FROM outlines WHERE id IN (SELECT id FROM outlines ORDER BY stored_at LIMIT 1 + (SELECT count(*) FROM outlines) / 10)',
  );
  const numberFrom = (statement: Sqlite.Statement) => (statement.get() as [number])[0];
  return {
    get(key: string, storedAfter: number): ParsedFile | null {
      const row = select.get(key, storedAfter) as [number, string, string, string] | undefined;
      if (!row) return null;
      const [incomplete, checksum, rows, syntax] = row;
      if (checksumOf(rows, `${syntax}`) !== checksum) throw new DamagedEntry('an entry does not match its checksum');
      return { ...JSON.parse(syntax), incomplete: incomplete === 1, symbols: fromRows(JSON.parse(rows)) };
    },
    /** Gives about how many bytes that took. */
    put(entries: ReadonlyMap<string, Entry>): number {
      let bytes = 0;
      database.exec('BEGIN IMMEDIATE');
      try {
        for (const [key, { at, reading }] of entries) {
          const { incomplete, symbols, ...rest } = reading;
          const [rows, syntax] = [JSON.stringify(toRows(symbols)), JSON.stringify(rest)];
          insert.run(key, at, Number(incomplete), checksumOf(rows, syntax), rows, syntax);
          bytes += Buffer.byteLength(rows) + Buffer.byteLength(syntax) + 256;
        }
        database.exec('COMMIT');
      } finally {
        // After some failures, such as a full disk, SQLite has rolled back already.
        if (database.inTransaction) database.exec('ROLLBACK');
      }
      return bytes;
    },
    prune(storedAfter: number, maxBytes: number): void {
      let removed = expire.run(storedAfter).changes;
      while (numberFrom(size) > maxBytes && numberFrom(count) > 0) removed += evict.run().changes;
      if (removed > 0) database.exec('PRAGMA incremental_vacuum');
    },
    stats: () => ({ entries: numberFrom(count), bytes: numberFrom(size) }),
    close: () => void database.close(),
  };
}
