export const SCHEMA_VERSION = 1;

/** Times, here and in the other tables, are milliseconds since 1970. */
export interface JobRow {
  key: string;
  group_name: string;
  /** When the next run may start. A claim clears it, so an event during a run sets it anew. */
  due: number | null;
  /** The end of the batch window or of a Retry-After. A new event is due no sooner. */
  not_before: number;
  attempts: number;
  /** The token of the run that holds the key. */
  lease: string | null;
  /** The last note that this run was handed. */
  handed: number;
}

export const SCHEMA = `
CREATE TABLE entries (key TEXT PRIMARY KEY, value BLOB, expires_at REAL);
CREATE INDEX entries_by_expiry ON entries (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE fields (
  key TEXT NOT NULL REFERENCES entries ON DELETE CASCADE,
  field TEXT NOT NULL,
  value BLOB NOT NULL,
  PRIMARY KEY (key, field)
);

CREATE TABLE jobs (
  key TEXT PRIMARY KEY,
  group_name TEXT NOT NULL,
  due REAL,
  not_before REAL NOT NULL DEFAULT 0,
  attempts INTEGER NOT NULL DEFAULT 0,
  lease TEXT,
  lease_until REAL,
  handed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX jobs_waiting ON jobs (group_name, due) WHERE lease IS NULL AND due IS NOT NULL;
CREATE INDEX jobs_running ON jobs (lease_until) WHERE lease IS NOT NULL;
CREATE INDEX jobs_idle ON jobs (not_before) WHERE lease IS NULL AND due IS NULL;
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, note TEXT NOT NULL);
CREATE INDEX notes_by_key ON notes (key);
CREATE TABLE job_groups (name TEXT PRIMARY KEY, turn_at REAL NOT NULL) WITHOUT ROWID;
CREATE INDEX job_groups_by_turn ON job_groups (turn_at);

PRAGMA user_version = ${SCHEMA_VERSION};
`;

/** An older release ignores this table, so adding it needs no new version and a rollback still opens the file. */
export const BUCKETS_SCHEMA = `
CREATE TABLE IF NOT EXISTS buckets (id TEXT PRIMARY KEY, remaining REAL NOT NULL, ends_at REAL NOT NULL);
CREATE INDEX IF NOT EXISTS buckets_by_end ON buckets (ends_at);
`;
