import type { QueueDepth } from '../../../domain/queue.ts';
import type { Sql, Sqlite } from '../../backend/sqlite.ts';
import { toMs } from '../../backend/timing.ts';
import type { Claim, Entry, Lease, Ledger, Outcome, TurnIn } from '../ledger.ts';
import type { QueueSettings } from '../settings.ts';

interface JobRow {
  key: string;
  group_name: string;
  due: number | null;
  not_before: number;
  attempts: number;
  lease: string | null;
  lease_until: number | null;
  handed: number;
}

const WAITING = 'lease IS NULL AND due IS NOT NULL';

export function sqliteLedger({ read, write, writeFlushed }: Sqlite, settings: QueueSettings): Ledger {
  return {
    add: (entries) => writeFlushed((sql) => entries.map((entry) => add(sql, entry))),
    claim: (token) => write((sql) => claim(sql, token, settings)),
    renew: ({ key, token }) =>
      write((sql) => {
        const until = Date.now() + toMs(settings.leaseSeconds);
        return sql.run('UPDATE jobs SET lease_until = ? WHERE key = ? AND lease = ?', until, key, token) > 0;
      }),
    finish: (lease, outcome) => write((sql) => finish(sql, lease, outcome, Number.POSITIVE_INFINITY)),
    revoke: (lease, outcome) => write((sql) => finish(sql, lease, outcome, Date.now())),
    overdue: () => read(overdue),
    depth: () => read(depth),
  };
}

function jobOf(sql: Sql, key: string): JobRow | undefined {
  return sql.get<JobRow>('SELECT * FROM jobs WHERE key = ?', key);
}

function add(sql: Sql, { key, group, note, delayMs }: Entry): TurnIn {
  const now = Date.now();
  if (note !== null) sql.run('INSERT INTO notes (key, note) VALUES (?, ?)', key, note);
  const job = jobOf(sql, key);
  const wanted = Math.max(now + delayMs, job?.not_before ?? 0);
  const due = Math.min(wanted, job?.due ?? wanted);
  if (due === job?.due && group === job.group_name) return null;
  const refund = job && job.lease === null && due !== job.due ? 1 : 0;
  sql.run(
    `INSERT INTO jobs (key, group_name, due) VALUES (?1, ?2, ?3)
     ON CONFLICT DO UPDATE SET group_name = ?2, due = ?3, attempts = max(0, attempts - ?4)`,
    key,
    group,
    due,
    refund,
  );
  return job?.lease ? null : enterLine(sql, group, due, now);
}

function enterLine(sql: Sql, group: string, due: number, now: number): TurnIn {
  const query = 'INSERT INTO job_groups VALUES (?1, ?2) ON CONFLICT DO UPDATE SET turn_at = ?2 WHERE turn_at > ?2';
  sql.run(query, group, Math.max(due, now));
  return Math.max(0, due - now);
}

function claim(sql: Sql, token: string, { leaseSeconds, batchWindowSeconds }: QueueSettings): Claim | null {
  const now = Date.now();
  const job = nextInLine(sql, now);
  if (!job) return null;
  const { key, group_name: group } = job;
  const notes = sql.all<{ id: number; note: string }>('SELECT id, note FROM notes WHERE key = ? ORDER BY id', key);
  sql.run(
    'UPDATE jobs SET due = NULL, attempts = attempts + 1, lease = ?, lease_until = ?, not_before = ?, handed = ? WHERE key = ?',
    token,
    now + toMs(leaseSeconds),
    now + toMs(batchWindowSeconds),
    notes.at(-1)?.id ?? 0,
    key,
  );
  sendToBack(sql, group, now);
  return { key, group, token, attempt: job.attempts + 1, notes: notes.map(({ note }) => note) };
}

function nextInLine(sql: Sql, now: number): JobRow | null {
  for (;;) {
    const query = 'SELECT name FROM job_groups WHERE turn_at < ? ORDER BY turn_at LIMIT 1';
    const group = sql.get<{ name: string }>(query, now + 1);
    if (!group) return null;
    const job = firstOf(sql, group.name);
    if (job && job.due <= now) return job;
    sendToBack(sql, group.name, now);
  }
}

function firstOf(sql: Sql, group: string): (JobRow & { due: number }) | undefined {
  return sql.get(`SELECT * FROM jobs WHERE group_name = ? AND ${WAITING} ORDER BY due, rowid LIMIT 1`, group);
}

function sendToBack(sql: Sql, group: string, now: number): void {
  const next = firstOf(sql, group);
  if (!next) return void sql.run('DELETE FROM job_groups WHERE name = ?', group);
  // Several claims fit in a millisecond, so a fraction keeps their order.
  const last = sql.get<{ at: number | null }>('SELECT max(turn_at) AS at FROM job_groups WHERE turn_at < ?', now + 1);
  const back = Math.max(now, last?.at ?? 0) + 2 ** -8;
  sql.run('UPDATE job_groups SET turn_at = ? WHERE name = ?', Math.max(next.due, back), group);
}

function finish(sql: Sql, { key, token }: Lease, { retryInMs, holdMs, free }: Outcome, lapsedBy: number): TurnIn {
  const now = Date.now();
  const job = jobOf(sql, key);
  if (job?.lease !== token || (job.lease_until ?? 0) > lapsedBy) return null;
  const notBefore = Math.max(job.not_before, now + holdMs);
  const forEvent = job.due === null ? null : Math.max(job.due, notBefore);
  const due = retryInMs === null ? forEvent : Math.min(now + retryInMs, forEvent ?? Number.POSITIVE_INFINITY);
  const attempts = retryInMs === null ? 0 : job.attempts - Number(free);
  if (retryInMs === null) sql.run('DELETE FROM notes WHERE key = ? AND id <= ?', key, job.handed);
  const query = 'UPDATE jobs SET due = ?, not_before = ?, attempts = ?, lease = NULL, lease_until = NULL WHERE key = ?';
  sql.run(query, due, notBefore, attempts, key);
  // A finished job's row stays only to remember its batch window.
  sql.run('DELETE FROM jobs WHERE lease IS NULL AND due IS NULL AND not_before <= ?', now);
  return due === null ? null : enterLine(sql, job.group_name, due, now);
}

function overdue(sql: Sql): { due: number; lapsed: Lease[] } {
  const now = Date.now();
  const counts = sql.get<{ due: number; lapsed: string }>(
    `SELECT
       (SELECT count(*) FROM job_groups CROSS JOIN jobs ON group_name = name
        WHERE turn_at < ?1 + 1 AND ${WAITING} AND due <= ?1) AS due,
       (SELECT json_group_array(json_object('key', key, 'token', lease, 'attempt', attempts)) FROM jobs
        WHERE lease IS NOT NULL AND lease_until <= ?1) AS lapsed`,
    now,
  );
  return { due: counts?.due ?? 0, lapsed: JSON.parse(counts?.lapsed ?? '[]') };
}

function depth(sql: Sql): QueueDepth {
  const count = (where: string) => sql.get<{ n: number }>(`SELECT count(*) AS n FROM jobs WHERE ${where}`)?.n ?? 0;
  return { waiting: count(WAITING), running: count('lease IS NOT NULL') };
}
