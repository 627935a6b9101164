import type { TicketReport } from '../../domain/ticket-report.ts';
import type { Status } from '../../domain/verdict.ts';
import { remarksOf } from '../remarks.ts';
import { clip, plural } from '../text.ts';

/** Plain text. The writers escape it, so nothing in it can become markup. */
export interface Run {
  text: string;
  style?: 'strong' | 'code';
  href?: string;
}

export type Block =
  | { kind: 'paragraph'; runs: Run[] }
  | { kind: 'list'; items: Run[][] }
  | { kind: 'table'; header: string[]; rows: Run[][][] };

const LONGEST_TEXT = 300;

function plain(text: string, longest = LONGEST_TEXT): Run {
  return { text: clip(text.replace(/[\p{Cc}\s]+/gu, ' ').replace(/[\u202A-\u202E\u2066-\u2069]/g, ''), longest) };
}

const strong = (text: string): Run => ({ text, style: 'strong' });
const paragraph = (...runs: Run[]): Block => ({ kind: 'paragraph', runs });

const STATUS_WORDS: Record<Status, string> = {
  evidenced: 'has evidence',
  confirmed: 'confirmed',
  partial: 'partly there',
  missing: 'no evidence',
  contradicted: 'the change does otherwise',
  manual: 'needs a person',
  waived: 'waived',
  unchecked: 'not checked yet',
};

function gradeBlocks({ grade }: TicketReport, most: number): Block[] {
  const written = grade.criteria.filter(({ origin }) => origin === 'stated').length;
  const facts = [
    ...(written > 0 ? [plural(written, 'criterion', 'criteria')] : []),
    ...(grade.criteria.some(({ origin }) => origin === 'parent') ? ["criteria are the parent's"] : []),
    grade.issues.length > 0 ? plural(grade.issues.length, 'finding', 'findings') : 'no findings',
  ];
  const items = remarksOf(grade)
    .slice(0, most)
    .map(({ criterion, text }) => [
      ...(criterion === null ? [] : [strong(`Criterion ${criterion}:`), plain(' ')]),
      plain(text, 2 * LONGEST_TEXT),
    ]);
  return [
    paragraph(strong(`Ticket quality: ${grade.quality_score} of 100`), plain(` · ${facts.join(' · ')}`)),
    { kind: 'list', items },
  ];
}

function pullBlocks({ pulls }: TicketReport, most: number): Block[] {
  if (pulls.length === 0) return [];
  const rows = pulls
    .slice(0, most)
    .map((pull): Run[][] => [
      [{ ...plain(pull.key), ...(/^https?:\/\//.test(pull.url) && { href: pull.url }) }],
      [plain(pull.state)],
      [plain(pull.counted > 0 ? `${pull.met} of ${plural(pull.counted, 'criterion', 'criteria')}` : 'no criteria')],
      [plain(pull.score === null ? 'none' : String(pull.score))],
      [{ ...plain(pull.commitSha.slice(0, 7)), style: 'code' }],
    ]);
  return [{ kind: 'table', header: ['Pull request', 'State', 'Evidence for', 'Score', 'Commit'], rows }];
}

function lackingBlocks({ lacking }: TicketReport, most: number): Block[] {
  if (lacking.length === 0) return [];
  const items = lacking
    .slice(0, most)
    .map(({ number, text, status }) => [
      strong(`Criterion ${number}:`),
      plain(` ${text}`),
      plain(` (${STATUS_WORDS[status]})`),
    ]);
  return [paragraph(strong('Still open')), { kind: 'list', items }];
}

/** The comment with at most `most` rows in each part. */
export function blocksOf(report: TicketReport, most: number): Block[] {
  const left = [report.grade.recommendations, report.pulls, report.lacking].reduce(
    (sum, rows) => sum + Math.max(0, rows.length - most),
    0,
  );
  const note = `Shortened to fit Jira's size limit: ${plural(left, 'row is', 'rows are')} left out. Each pull request's check has its full result, and pr-agent analyze lists every finding.`;
  return [
    ...gradeBlocks(report, most),
    ...pullBlocks(report, most),
    ...lackingBlocks(report, most),
    ...(left > 0 ? [paragraph(plain(note))] : []),
  ].filter((block) => block.kind !== 'list' || block.items.length > 0);
}
