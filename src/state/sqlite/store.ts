import type { Store } from '../store.ts';
import { toMs } from '../timing.ts';
import type { Sql, Sqlite } from './database.ts';

const LIVE = '(expires_at IS NULL OR expires_at > ?)';

// Values are stored as bytes, because libsql cuts text at the first NUL.
interface Stored {
  value: ArrayBuffer;
}

const textOf = ({ value }: Stored): string => Buffer.from(value).toString();

export function sqliteStore({ read, write }: Sqlite): Store {
  return {
    get: (key) =>
      read((sql) => {
        const query = `SELECT value FROM entries WHERE key = ? AND value IS NOT NULL AND ${LIVE}`;
        const row = sql.get<Stored>(query, key, Date.now());
        return row ? textOf(row) : null;
      }),
    set: (key, value, ttlSeconds) =>
      write((sql) => {
        sql.run('DELETE FROM entries WHERE key = ?', key);
        sql.run('INSERT INTO entries VALUES (?, ?, ?)', key, Buffer.from(value), expiry(ttlSeconds));
      }),
    remove: (keys) =>
      write((sql) => {
        for (const key of keys) sql.run('DELETE FROM entries WHERE key = ?', key);
      }),
    keys: (prefix) =>
      read((sql) => {
        // No UTF-8 text holds the byte FF, so this range is exactly the prefix.
        const query = `SELECT key FROM entries WHERE key >= ? AND key < ? || x'ff' AND ${LIVE}`;
        return sql.all<{ key: string }>(query, prefix, prefix, Date.now()).map(({ key }) => key);
      }),
    fields: (key) =>
      read((sql) => {
        const query = `SELECT field, fields.value FROM fields JOIN entries USING (key) WHERE key = ? AND ${LIVE}`;
        const rows = sql.all<Stored & { field: string }>(query, key, Date.now());
        return Object.fromEntries(rows.map((row) => [row.field, textOf(row)]));
      }),
    setField: (key, field, value, ttlSeconds) =>
      write((sql) => {
        renewMap(sql, key, ttlSeconds);
        putField(sql, key, field, value);
      }),
    removeField: (key, field) =>
      write((sql) => {
        if (sql.run('DELETE FROM fields WHERE key = ? AND field = ?', key, field) === 0) return;
        sql.run('DELETE FROM entries WHERE key = ?1 AND NOT EXISTS (SELECT 1 FROM fields WHERE key = ?1)', key);
      }),
    increment: (key, field, ttlSeconds) =>
      write((sql) => {
        renewMap(sql, key, ttlSeconds);
        const row = sql.get<Stored>('SELECT value FROM fields WHERE key = ? AND field = ?', key, field);
        const sum = (row ? Number(textOf(row)) : 0) + 1;
        if (!Number.isInteger(sum)) throw new Error(`${field} of ${key} is not a whole number`);
        putField(sql, key, field, String(sum));
        return sum;
      }),
    dropExpired: () => write((sql) => void sql.run('DELETE FROM entries WHERE expires_at <= ?', Date.now())),
    ping: () => write((sql) => void sql.run("REPLACE INTO entries VALUES ('ping', NULL, ?)", Date.now())),
  };
}

function expiry(ttlSeconds: number | undefined): number | null {
  return ttlSeconds === undefined ? null : Date.now() + toMs(ttlSeconds);
}

/** An expired map goes first, or its old fields would come back to life. */
function renewMap(sql: Sql, key: string, ttlSeconds: number | undefined): void {
  sql.run('DELETE FROM entries WHERE key = ? AND expires_at <= ?', key, Date.now());
  const query = 'INSERT INTO entries VALUES (?1, NULL, ?2) ON CONFLICT DO UPDATE SET expires_at = ?2';
  sql.run(query, key, expiry(ttlSeconds));
}

function putField(sql: Sql, key: string, field: string, value: string): void {
  sql.run('INSERT OR REPLACE INTO fields VALUES (?, ?, ?)', key, field, Buffer.from(value));
}
