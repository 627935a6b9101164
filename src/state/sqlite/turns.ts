// Groups take turns: each is due when its first job is, but goes to the back of the line once served.
import type { Sql } from './database.ts';
import type { JobRow } from './schema.ts';

export const WAITING = 'lease IS NULL AND due IS NOT NULL';

export function enterLine(sql: Sql, group: string, due: number, now: number): void {
  const query = 'INSERT INTO job_groups VALUES (?1, ?2) ON CONFLICT DO UPDATE SET turn_at = ?2 WHERE turn_at > ?2';
  sql.run(query, group, Math.max(due, now));
}

export function groupInTurn(sql: Sql, now: number): string | undefined {
  return sql.get<{ name: string }>('SELECT name FROM job_groups WHERE turn_at < ? ORDER BY turn_at LIMIT 1', now + 1)
    ?.name;
}

/** The longest-due job of the group whose turn it is. */
export function nextInLine(sql: Sql, now: number): JobRow | undefined {
  for (;;) {
    const group = groupInTurn(sql, now);
    if (group === undefined) return undefined;
    const job = firstOf(sql, group);
    if (job && job.due <= now) return job;
    sendToBack(sql, group, now);
  }
}

function firstOf(sql: Sql, group: string): (JobRow & { due: number }) | undefined {
  return sql.get(`SELECT * FROM jobs WHERE group_name = ? AND ${WAITING} ORDER BY due, rowid LIMIT 1`, group);
}

export function sendToBack(sql: Sql, group: string, now: number): void {
  const next = firstOf(sql, group);
  if (!next) return void sql.run('DELETE FROM job_groups WHERE name = ?', group);
  // Several claims fit in a millisecond, so a fraction keeps their order.
  const last = sql.get<{ at: number | null }>('SELECT max(turn_at) AS at FROM job_groups WHERE turn_at < ?', now + 1);
  const back = Math.max(now, last?.at ?? 0) + 2 ** -8;
  sql.run('UPDATE job_groups SET turn_at = ? WHERE name = ?', Math.max(next.due, back), group);
}
