export const SCHEMA_VERSION = 1;

/** Times are milliseconds since 1970. `src/state/queue/ledger.ts` explains the columns of `jobs`. */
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
