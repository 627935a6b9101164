import type { Trace, TracedCommit, TracedRow, TracedTicket } from '../../domain/trace.ts';
import { countsOf, describePlace, isPlainTick, placesOf, shortSha, statusWordsOf, type Tone } from '../overview.ts';
import { type Colour, type Screen, wrap } from '../screen.ts';
import { bar, clip, plural, visible } from '../text.ts';
import { ICONS } from '../wording.ts';
import {
  byCategory,
  categoryOfTicket,
  describeOverride,
  figuresLine,
  noticesOfTrace,
  remarksOn,
  stampOfTrace,
  titleOfTrace,
} from './summary.ts';

const COLOURS: Record<Tone, Colour> = { bad: 'red', failed: 'red', open: 'yellow', good: 'green', plain: 'dim' };
const UNDER_ROW = ' '.repeat(8);

function rowLines(row: TracedRow, screen: Screen): string[] {
  const [first = '', ...rest] = wrap(row.text || statusWordsOf(row), UNDER_ROW, screen);
  const [place] = placesOf(row);
  const [test] = row.tests;
  const status = statusWordsOf(row);
  const verdict = row.reason.startsWith(status) ? row.reason : `${status}. ${row.reason}`;
  const notes = [
    isPlainTick(row) || !row.text ? '' : verdict,
    place && describePlace(place),
    test && `test "${test.name}"${test.result ? ` ${test.result}` : ''}`,
  ];
  return [
    `  ${ICONS[row.status]} ${String(row.number).padEnd(2)} ${first.trimStart()}`,
    ...rest,
    ...wrap(notes.filter(Boolean).join(' · '), UNDER_ROW, screen).map((line) => screen.paint('dim', line)),
  ];
}

function commitLine({ sha, subject, author, earlier }: TracedCommit, { width }: Screen): string {
  return clip(visible(`  ${shortSha(sha)} ${earlier ? '(earlier) ' : ''}${subject} · ${author}`), width);
}

function ticketLines(ticket: TracedTicket, screen: Screen): string[] {
  const { label, tone } = categoryOfTicket(ticket);
  const counts = countsOf(ticket);
  return [
    screen.paint('bold', clip(visible(`${ticket.key} ${ticket.title}`.trim()), screen.width)),
    `  ${screen.paint(COLOURS[tone], label)}${counts && ` · ${counts}`}`,
    ...remarksOn(ticket).flatMap((remark) => wrap(remark, '  ', screen)),
    ...ticket.criteria.flatMap((row) => rowLines(row, screen)),
    ...ticket.overrides.flatMap((override) => wrap(describeOverride(override), '  ', screen)),
    ...ticket.commits.map((commit) => screen.paint('dim', commitLine(commit, screen))),
  ];
}

function untracedLines({ untraced }: Trace, screen: Screen): string[] {
  if (untraced.length === 0) return [];
  return [
    screen.paint('bold', `${plural(untraced.length, 'commit names', 'commits name')} no ticket`),
    ...untraced.flatMap((commit) => [
      commitLine(commit, screen),
      ...commit.overrides.flatMap((override) => wrap(describeOverride(override), UNDER_ROW, screen)),
    ]),
  ];
}

/** The summary comes last, where a long report leaves the cursor. */
export function traceAsText(trace: Trace, screen: Screen): string {
  const groups = byCategory(trace);
  const chart = groups.map(({ category: { label, tone }, tickets }) => {
    const drawn = screen.paint(COLOURS[tone], bar(tickets.length, trace.tickets.length, 30));
    return `  ${label.padEnd(22)}${drawn} ${tickets.length}`;
  });
  return [
    ...groups.flatMap(({ tickets }) => tickets.map((ticket) => ticketLines(ticket, screen))),
    untracedLines(trace, screen),
    [screen.paint('bold', visible(titleOfTrace(trace))), ...wrap(figuresLine(trace), '', screen), ...chart],
    [stampOfTrace(trace), ...noticesOfTrace(trace)].flatMap((notice) => wrap(notice, '', screen)),
  ]
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
