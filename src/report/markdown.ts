import { rowsOf } from '../analysis/score.ts';
import type { VerificationResult } from '../domain/verdict.ts';
import type { TableContext } from './citations.ts';
import type { Room } from './evidence-cell.ts';
import { code, codeInProse, plain, sentence } from './markdown-text.ts';
import { clip, plural } from './text.ts';
import { heading, ticketTable } from './ticket-table.ts';
import { describeUnasked, unaskedTitle } from './unasked.ts';
import { describeChanges, reuseNote, scoreNotes } from './wording.ts';

export interface Report extends TableContext {
  /** Sentences that go above the tables. */
  notices: readonly string[];
  /** Against what readers last saw. */
  since: { score: number | null; changes: VerificationResult['changes'] } | null;
}

/** GitHub takes 65,535 bytes in a check's summary, and 65,536 characters in a comment. */
export const GITHUB_LIMIT = 65_000;

const ROOMS: Room[] = [
  { rows: Number.POSITIVE_INFINITY, characters: 600, links: true },
  { rows: Number.POSITIVE_INFINITY, characters: 150, links: false },
  ...[100, 30, 10, 2, 0].map((rows) => ({ rows, characters: 80, links: false })),
];

const LISTED = 20;

function folded<T>(summary: string, items: readonly T[], line: (item: T) => string, room: Room): string[] {
  if (items.length === 0) return [];
  if (!room.links) return [`${summary}.`];
  const more = items.length > LISTED ? [`and ${items.length - LISTED} more`] : [];
  const list = [...items.slice(0, LISTED).map(line), ...more].map((text) => `- ${text}`).join('\n');
  return [`<details><summary>${summary}</summary>\n\n${list}\n\n</details>`];
}

function footer({ record, repositoryUrl, since }: Report): string {
  const time = `${record.last_analyzed.slice(0, 10)} ${record.last_analyzed.slice(11, 16)} UTC`;
  const parts = [
    `Checked ${code(record.commit_sha.slice(0, 7))} at ${time}`,
    ...scoreNotes(record.verification_result, since?.score),
    reuseNote(record),
    repositoryUrl && code('/help'),
  ];
  return `<sub>${parts.filter(Boolean).join(' · ')}</sub>`;
}

function render(report: Report, room: Room): string {
  const { tickets, recommendations, unexplained, unread } = report.record.verification_result;
  const changes = report.since?.changes ?? [];
  return [
    renderNotices(report.notices),
    tickets.length > 1 ? heading(`${tickets.length} tickets`, rowsOf({ tickets })) : '',
    ...tickets.flatMap((ticket) => ticketTable(ticket, report, room)),
    changes.length ? `Since the last report: ${describeChanges(changes)}.` : '',
    ...recommendations.slice(0, 10).map((text) => sentence(clip(text, room.characters), codeInProse)),
    ...folded(
      `${plural(unread.length, 'changed file')} went unread`,
      unread,
      ({ path, cause }) => `${codeInProse(clip(path, 200))}: ${plain(clip(cause, 200))}`,
      room,
    ),
    ...folded(unaskedTitle(unexplained), unexplained, (change) => describeUnasked(change, codeInProse), room),
    room.links ? '' : "This report was shortened to fit GitHub's size limit. `pr-agent verify --pr` prints all of it.",
    footer(report),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function renderNotices(notices: readonly string[]): string {
  return notices.map((notice) => sentence(clip(notice, 600), codeInProse)).join('\n\n');
}

/** The report as GitHub's Markdown, shortened as far as it must be to fit. */
export function renderMarkdown(report: Report, maxBytes = GITHUB_LIMIT): string {
  let text = '';
  for (const room of ROOMS) {
    text = render(report, room);
    if (Buffer.byteLength(text) <= maxBytes) break;
  }
  return text;
}
