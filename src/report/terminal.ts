import type { AnalysisRecord, TicketResult, VerificationRecord } from '../domain/record.ts';
import type { Status, Verdict } from '../domain/verdict.ts';
import { remarksOf } from './remarks.ts';
import { type Colour, type Screen, wrap } from './screen.ts';
import { gradedSpec, shortRef, specLists } from './spec.ts';
import { testNote } from './test-note.ts';
import { clip, plural, visible } from './text.ts';
import { describeUnasked, unaskedTitle } from './unasked.ts';
import {
  citationsOf,
  describeChanges,
  describeCriterionChange,
  headline,
  ORIGIN_WORDS,
  remains,
  reuseNote,
  STRENGTH_WORDS,
  scoreNotes,
  tally,
} from './wording.ts';

const MARKS: Record<Status, [string, Colour]> = {
  evidenced: ['✓', 'green'],
  confirmed: ['✓', 'green'],
  partial: ['~', 'yellow'],
  missing: ['✗', 'red'],
  contradicted: ['✗', 'red'],
  manual: ['?', 'cyan'],
  waived: ['-', 'dim'],
  unchecked: ['…', 'yellow'],
};

const INDENT = '      ';
const LISTED = 8;

function criterionLines(mark: string, row: Pick<Verdict, 'number' | 'text' | 'origin'>, screen: Screen): string[] {
  const origin = ORIGIN_WORDS[row.origin];
  const [first = '', ...rest] = wrap(`${row.text}${origin ? ` (${origin})` : ''}`, INDENT, screen);
  return [`${mark} ${String(row.number).padStart(2)}  ${first.trimStart()}`, ...rest];
}

function verdictLines(row: Verdict, ticket: TicketResult, screen: Screen): string[] {
  const [mark, colour] = MARKS[row.status];
  const status = remains(row, ticket) ? 'remains' : row.status;
  const detail = row.strength
    ? STRENGTH_WORDS[row.strength]
    : row.flaw && `${row.flaw.kind} at ${row.flaw.path}:${row.flaw.line}`;
  const note = detail ? ` (${detail})` : '';
  const [reason = '', ...more] = wrap(`${status}${note}: ${row.reason} ${testNote(row)}`.trimEnd(), INDENT, screen);
  const cited = citationsOf(row).flatMap(({ path, start_line, symbol, side, excerpt = [] }) => {
    const place = `${path}${start_line === null ? '' : `:${start_line}`}${side === 'base' ? ' (removed)' : ''}`;
    const digits = String((start_line ?? 1) + excerpt.length).length;
    const lines = excerpt.map((line, index) => {
      const gutter = `${INDENT}  ${String((start_line ?? 1) + index).padStart(digits)} │ `;
      return screen.paint('dim', gutter) + clip(visible(line), Math.max(20, screen.width - gutter.length));
    });
    return [`${INDENT}${screen.paint('cyan', visible(place))}${symbol ? `  ${visible(symbol)}` : ''}`, ...lines];
  });
  return [
    ...criterionLines(screen.paint(colour, mark), { ...row, text: [shortRef(row), row.text].join(' ').trim() }, screen),
    reason.replace(status, screen.paint(colour, status)),
    ...more,
    ...cited,
    '',
  ];
}

function listed(title: string, items: readonly string[]): string[] {
  const more = items.length > LISTED ? [`and ${items.length - LISTED} more`] : [];
  return items.length ? [title, ...[...items.slice(0, LISTED), ...more].map((item) => `  ${visible(item)}`), ''] : [];
}

function paragraphs(texts: readonly string[], screen: Screen): string[] {
  return texts.flatMap((text) => [...wrap(text, '', screen), '']);
}

export function renderVerification(record: VerificationRecord, notices: readonly string[], screen: Screen): string {
  const { tickets, recommendations, unexplained, unread, changes } = record.verification_result;
  const summary = [
    `${record.commit_sha.slice(0, 7)} against ${record.base_sha.slice(0, 7)}`,
    ...scoreNotes(record.verification_result),
    reuseNote(record),
  ];
  return [
    ...tickets.flatMap((ticket) => [
      screen.paint(
        'bold',
        visible(
          `${ticket.key} ${ticket.title}: ${ticket.error ?? gradedSpec(ticket) ?? tally(ticket.criteria).join(' · ')}`,
        ),
      ),
      '',
      ...ticket.criteria.flatMap((row) => verdictLines(row, ticket, screen)),
      ...specLists(ticket).flatMap(({ title, items }) => [
        `${title}:`,
        ...items.flatMap((item) => wrap(`- ${item}`, '  ', screen)),
        '',
      ]),
      ...paragraphs(
        (ticket.criteria_changes ?? []).map((change) => `${describeCriterionChange(change)} ${change.was}`),
        screen,
      ),
    ]),
    ...paragraphs([...notices, ...recommendations], screen),
    ...listed(
      `${plural(unread.length, 'changed file')} went unread:`,
      unread.map(({ path, cause }) => `${path}: ${cause}`),
    ),
    ...listed(
      `${unaskedTitle(unexplained)}.`,
      unexplained.map((change) => describeUnasked(change, String)),
    ),
    ...paragraphs(changes.length ? [`Since the last run: ${describeChanges(changes)}.`] : [], screen),
    screen.paint('bold', visible(headline(record.verification_result))),
    summary.filter(Boolean).join(' · '),
  ].join('\n');
}

export function renderAnalysis(record: AnalysisRecord, screen: Screen): string {
  const { criteria, quality_score } = record.analysis_result;
  const remarks = remarksOf(record.analysis_result);
  const remarksOn = (number: number | null, indent: string): string[] =>
    remarks
      .filter(({ criterion }) => criterion === number)
      .flatMap(({ rule, text }) => wrap(rule ? `${rule}: ${text}` : text, indent, screen))
      .map((line) => screen.paint('yellow', line));
  const title = screen.paint('bold', `${visible(record.ticket_key)}: quality ${quality_score} of 100`);
  const rows = criteria.flatMap((row) => {
    const own = remarksOn(row.number, INDENT);
    return [...criterionLines(own.length ? screen.paint('yellow', '!') : ' ', row, screen), ...own];
  });
  return [[[title, reuseNote(record)].filter(Boolean).join(' · ')], rows, remarksOn(null, '')]
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
