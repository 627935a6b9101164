import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { InputError, messageOf, ServiceError } from '../../domain/errors.ts';
import { CALL_LIMIT_MS } from '../timing.ts';
import { BUCKETS_SCHEMA, SCHEMA, SCHEMA_VERSION } from './schema.ts';

type Value = string | number | Buffer | null;

export interface Sql {
  /** Returns the number of rows changed. */
  run(query: string, ...values: Value[]): number;
  get<Row>(query: string, ...values: Value[]): Row | undefined;
  all<Row>(query: string, ...values: Value[]): Row[];
}

/** Failures are ServiceErrors. The work is repeated while another process holds the file, so it must only query. */
export interface Sqlite {
  read<T>(work: (sql: Sql) => T): Promise<T>;
  /** One transaction, which outlives a crash of the process. */
  write<T>(work: (sql: Sql) => T): Promise<T>;
  /** One transaction, flushed to the disk, which outlives a power cut too. */
  writeFlushed<T>(work: (sql: Sql) => T): Promise<T>;
  close(): void;
}

export async function openSqlite(dataDir: string): Promise<Sqlite> {
  const file = join(dataDir, 'state.db');
  const db = await patiently(file, () => openPrivately(dataDir, file));
  const sql = cachedStatements(db);
  const read = <T>(work: (sql: Sql) => T): Promise<T> =>
    patiently(file, () => {
      if (!db.open) throw new Error('it is closed');
      return work(sql);
    });
  const sqlite: Sqlite = {
    read,
    write: (work) => read(() => transact(db, () => work(sql))),
    writeFlushed: (work) =>
      read(() => {
        db.exec('PRAGMA synchronous = FULL');
        try {
          return transact(db, () => work(sql));
        } finally {
          db.exec('PRAGMA synchronous = NORMAL');
        }
      }),
    close() {
      if (db.open) db.close();
    },
  };
  try {
    await read(() => prepareSchema(db, file));
  } catch (error) {
    sqlite.close();
    throw error;
  }
  return sqlite;
}

function openPrivately(dataDir: string, file: string): Database.Database {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  // SQLite gives its side files this file's mode. Never open an existing one here: closing it would drop our locks.
  if (!existsSync(file)) writeFileSync(file, '', { flag: 'a', mode: 0o600 });
  return new Database(file);
}

function prepareSchema(db: Database.Database, file: string): void {
  const isCurrent = (): boolean => {
    const { user_version: version } = db.prepare('PRAGMA user_version').get() as { user_version: number };
    if (version <= SCHEMA_VERSION) return version === SCHEMA_VERSION;
    throw new InputError(
      `${file} was written by a newer release (format ${version}; this one reads ${SCHEMA_VERSION}). Upgrade pr-agent, or set PR_AGENT_DATA_DIR to another folder.`,
    );
  };
  if (!isCurrent()) {
    db.exec('PRAGMA journal_mode = WAL');
    transact(db, () => isCurrent() || db.exec(SCHEMA));
  }
  db.exec(BUCKETS_SCHEMA);
  db.exec('PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
}

function transact<T>(db: Database.Database, work: () => T): T {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    // After some failures, such as a full disk, SQLite has rolled back already.
    if (db.inTransaction) db.exec('ROLLBACK');
    throw error;
  }
}

function cachedStatements(db: Database.Database): Sql {
  const statements = new Map<string, Database.Statement<[Value[]]>>();
  const prepared = (query: string): Database.Statement<[Value[]]> => {
    const statement = statements.get(query) ?? db.prepare<[Value[]]>(query);
    statements.set(query, statement);
    return statement;
  };
  return {
    run: (query, ...values) => prepared(query).run(values).changes,
    get: <Row>(query: string, ...values: Value[]) => prepared(query).get(values) as Row | undefined,
    all: <Row>(query: string, ...values: Value[]) => prepared(query).all(values) as Row[],
  };
}

/** Waits for another process's lock here, since SQLite's own wait would stop the event loop. */
async function patiently<T>(file: string, work: () => T): Promise<T> {
  const deadline = performance.now() + CALL_LIMIT_MS;
  for (let tries = 1; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = messageOf(error).split('\n')[0] ?? '';
      const busy = /^SQLITE_(BUSY|LOCKED)/.test((error as NodeJS.ErrnoException).code ?? '');
      if (!busy || performance.now() > deadline) {
        const fix = busy
          ? 'Resume or end the other pr-agent process that holds it.'
          : 'Check the file and the disk, or set PR_AGENT_DATA_DIR to another folder.';
        throw new ServiceError('storage', 'unavailable', `Cannot use ${file} (${cause}). ${fix}`);
      }
    }
    await sleep(Math.random() * Math.min(tries, 20));
  }
}
