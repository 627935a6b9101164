import { randomUUID } from 'node:crypto';
import type { QueueDepth } from '../../domain/queue.ts';
import type { Addition } from '../queue/group-commit.ts';
import type { RunOutcome } from '../queue/outcome.ts';
import type { ClaimedJob } from '../queue/runner.ts';
import type { QueueSettings } from '../queue/settings.ts';
import { toMs } from '../timing.ts';
import type { Sql, Sqlite } from './database.ts';
import type { JobRow } from './schema.ts';
import { enterLine, groupInTurn, nextInLine, sendToBack, WAITING } from './turns.ts';

export interface LeasedJob extends Omit<ClaimedJob, 'renew'> {
  /** Names one run. Whatever is done under an older token has no effect. */
  token: string;
}

/** The queue's rows. Each change is one transaction, so processes can share the file. */
export class JobStore {
  constructor(
    private readonly sqlite: Sqlite,
    private readonly settings: QueueSettings,
  ) {}

  add(additions: readonly Addition[]): Promise<void> {
    return this.sqlite.writeFlushed((sql) => {
      for (const addition of additions) addJob(sql, addition);
    });
  }

  /** `ownKeys` are running in this process, so they are alive even if late with their renewal. */
  async claim(ownKeys: readonly string[]): Promise<LeasedJob | null> {
    const abandoned = (sql: Sql): JobRow | undefined =>
      sql
        .all<JobRow>('SELECT * FROM jobs WHERE lease IS NOT NULL AND lease_until <= ?', Date.now())
        .find(({ key }) => !ownKeys.includes(key));
    // An idle worker only reads, and so never holds the file's lock.
    if ((await this.sqlite.read((sql) => groupInTurn(sql, Date.now()) ?? abandoned(sql))) === undefined) return null;
    return this.sqlite.write((sql) => {
      const job = abandoned(sql) ?? nextInLine(sql, Date.now());
      return job ? leaseJob(sql, job, this.settings) : null;
    });
  }

  renew({ key, token }: LeasedJob): Promise<boolean> {
    return this.sqlite.write((sql) => {
      const until = Date.now() + toMs(this.settings.leaseSeconds);
      return sql.run('UPDATE jobs SET lease_until = ? WHERE key = ? AND lease = ?', until, key, token) > 0;
    });
  }

  finish({ key, token }: LeasedJob, outcome: RunOutcome): Promise<void> {
    return this.sqlite.write((sql) => {
      const job = sql.get<JobRow>('SELECT * FROM jobs WHERE key = ? AND lease = ?', key, token);
      if (job) finishJob(sql, job, outcome);
    });
  }

  depth(): Promise<QueueDepth> {
    return this.sqlite.read((sql) => {
      const count = (where: string, ...values: number[]): number =>
        sql.get<{ n: number }>(`SELECT count(*) AS n FROM jobs WHERE ${where}`, ...values)?.n ?? 0;
      const failing = count(`${WAITING} AND attempts >= ? AND due > ?`, this.settings.attempts, Date.now());
      return { waiting: count(WAITING) - failing, running: count('lease IS NOT NULL'), failing };
    });
  }
}

function addJob(sql: Sql, { key, group, note, delaySeconds = 0 }: Addition): void {
  const now = Date.now();
  if (note !== undefined) sql.run('INSERT INTO notes (key, note) VALUES (?, ?)', key, JSON.stringify(note));
  // A new event starts the attempts afresh, or a burst of events during a short outage would use them all up.
  const job = sql.get<{ due: number; lease: string | null }>(
    `INSERT INTO jobs (key, group_name, due) VALUES (?1, ?2, ?3)
     ON CONFLICT DO UPDATE SET
       group_name = ?2,
       due = min(max(?3, not_before), ifnull(due, max(?3, not_before))),
       attempts = iif(lease IS NULL, 0, attempts)
     RETURNING due, lease`,
    key,
    group,
    now + toMs(delaySeconds),
  );
  if (job?.lease === null) enterLine(sql, group, job.due, now);
}

function leaseJob(sql: Sql, job: JobRow, { leaseSeconds, batchWindowSeconds }: QueueSettings): LeasedJob {
  const { key, group_name: group } = job;
  const now = Date.now();
  const token = randomUUID();
  const rows = sql.all<{ id: number; note: string }>('SELECT id, note FROM notes WHERE key = ? ORDER BY id', key);
  sql.run(
    'UPDATE jobs SET due = NULL, attempts = attempts + 1, lease = ?, lease_until = ?, not_before = ?, handed = ? WHERE key = ?',
    token,
    now + toMs(leaseSeconds),
    now + toMs(batchWindowSeconds),
    rows.at(-1)?.id ?? 0,
    key,
  );
  sendToBack(sql, group, now);
  const notes = rows.map(({ note }) => JSON.parse(note));
  return { key, token, notes, attempt: job.attempts + 1, interrupted: job.lease !== null };
}

function finishJob(sql: Sql, job: JobRow, { retryInMs, holdMs, countsAsAttempt }: RunOutcome): void {
  const now = Date.now();
  const notBefore = Math.max(job.not_before, now + holdMs);
  const forEvent = job.due === null ? null : Math.max(job.due, notBefore);
  const due = retryInMs === null ? forEvent : Math.min(now + retryInMs, forEvent ?? Number.POSITIVE_INFINITY);
  const attempts = retryInMs === null ? 0 : job.attempts - (countsAsAttempt ? 0 : 1);
  if (retryInMs === null) sql.run('DELETE FROM notes WHERE key = ? AND id <= ?', job.key, job.handed);
  const query = 'UPDATE jobs SET due = ?, not_before = ?, attempts = ?, lease = NULL, lease_until = NULL WHERE key = ?';
  sql.run(query, due, notBefore, attempts, job.key);
  // A finished job's row stays only to remember its batch window.
  sql.run('DELETE FROM jobs WHERE lease IS NULL AND due IS NULL AND not_before <= ?', now);
  if (due !== null) enterLine(sql, job.group_name, due, now);
}
