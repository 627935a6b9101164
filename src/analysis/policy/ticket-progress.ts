import type { PullProgress } from '../../domain/pull-progress.ts';
import type { Ticket, TicketGrade } from '../../domain/ticket.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';
import { DAY_SECONDS } from '../../domain/time.ts';
import type { Status } from '../../domain/verdict.ts';
import { isMet } from '../score.ts';
import { mergedSinceReopening } from './earlier-pulls.ts';

/** As much of a pull request's progress as the ticket's comment needs. */
export interface PullSummary extends Pick<PullProgress, 'key' | 'url' | 'commitSha' | 'merge' | 'score' | 'quiet'> {
  rows: Pick<PullProgress['rows'][number], 'id' | 'status' | 'carried'>[];
}

const BEST_FIRST: Status[] = [
  'evidenced',
  'confirmed',
  'waived',
  'partial',
  'unchecked',
  'manual',
  'contradicted',
  'missing',
];

export function reportOnTicket(ticket: Ticket, grade: TicketGrade, pulls: readonly PullSummary[]): TicketReport {
  const rows = pulls
    .filter((pull) => pull.merge === null || mergedSinceReopening(pull, ticket))
    .flatMap((pull) => pull.rows.filter((row) => !row.carried));
  const lacking = grade.criteria.flatMap(({ id, number, text, origin }) => {
    const statuses = rows.filter((row) => row.id === id).map((row) => row.status);
    const status = BEST_FIRST.find((best) => statuses.includes(best)) ?? 'unchecked';
    return origin !== 'stated' || isMet(status) || status === 'waived' ? [] : [{ number, text, status }];
  });
  return {
    key: ticket.key,
    grade,
    pulls: pulls.map(({ key, url, merge, commitSha, score, rows }) => ({
      key,
      url,
      state: merge ? 'merged' : 'open',
      commitSha,
      score,
      met: rows.filter((row) => isMet(row.status)).length,
      counted: rows.length,
    })),
    lacking: pulls.length ? lacking : [],
  };
}

/**
 * Why a ticket deserves a first comment, if it does. Advice goes only to someone who is writing the ticket now,
 * so that a bulk edit or an import of old tickets gets none.
 */
export function reasonForFirstComment(
  ticket: Ticket,
  grade: TicketGrade,
  pulls: readonly PullSummary[],
  askForCriteria: readonly string[],
  now: number,
): 'pull-request' | 'advice' | null {
  const hasCriteria = ticket.asks.some(({ origin }) => origin === 'stated');
  if (!hasCriteria && !askForCriteria.some((type) => type.toLowerCase() === ticket.type?.toLowerCase())) return null;
  if (pulls.some((pull) => !pull.quiet)) return 'pull-request';
  const since = (time: string | null): number => (time ? (now - Date.parse(time)) / 1000 : Number.POSITIVE_INFINITY);
  const beingWritten =
    since(ticket.createdAt) < 30 * DAY_SECONDS && since(ticket.textEditedAt ?? ticket.createdAt) < DAY_SECONDS;
  const needsRepair = grade.issues.some(({ rule }) => rule !== 'no-failure-case');
  return ticket.open && beingWritten && needsRepair ? 'advice' : null;
}
