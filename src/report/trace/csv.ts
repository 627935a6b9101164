import { stringify } from 'csv-stringify/sync';
import type { Trace, TracedCommit, TracedOverride, TracedRow, TracedTicket } from '../../domain/trace.ts';
import { describePlace, placesOf } from '../overview.ts';
import { visible } from '../text.ts';
import { describeOverride, noticesOfTrace, remarksOn } from './summary.ts';

const COLUMNS = [
  'kind',
  'ticket',
  'title',
  'outcome',
  'number',
  'ref',
  'criterion',
  'status',
  'strength',
  'reason',
  'evidence',
  'tests',
  'tested',
  'overrides',
  'commits',
  'pull_requests',
  'authors',
  'note',
] as const;

type Line = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** A spreadsheet would turn the id `1.10` into 1.1, and the key `DEC-12` into a date. */
const NUMBER_OR_DATE = /^(?:\d[\d .,:/e%-]*|(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)-\d+)$/i;

function asText(value: string): string {
  // Where a spreadsheet's separator is the semicolon, a cell starts after each one.
  const text = visible(value)
    .trim()
    .replace(/;(?= *[-+=@])/g, ";'");
  return NUMBER_OR_DATE.test(text) ? `'${text}` : text;
}

const listed = (items: readonly string[]): string => [...new Set(items)].join(' | ');
const described = (overrides: readonly TracedOverride[]): string => listed(overrides.map(describeOverride));

const commitCells = (commits: readonly TracedCommit[]): Line => ({
  commits: listed(commits.map(({ sha }) => sha)),
  pull_requests: listed(commits.flatMap(({ pull }) => (pull ? `#${pull}` : []))),
  authors: listed(commits.map(({ author }) => author)),
});

const rowCells = (row: TracedRow): Line => ({
  number: row.number,
  ref: row.ref,
  criterion: row.text,
  status: row.status,
  strength: row.strength,
  reason: row.reason,
  evidence: listed(placesOf(row).map(describePlace)),
  tests: listed(row.tests.map(({ name, path, result }) => `${name} in ${path}${result ? ` (${result})` : ''}`)),
  tested: row.tested ? 'yes' : 'no',
});

function ticketLines(ticket: TracedTicket): Line[] {
  const { key, title, outcome, not_judged, error, criteria, overrides } = ticket;
  const shared = {
    ticket: key,
    title,
    outcome: error ? 'unreadable' : (outcome ?? not_judged),
    note: remarksOn(ticket).join(' '),
    ...commitCells(ticket.commits),
  };
  if (criteria.length === 0) return [{ kind: 'ticket', ...shared, overrides: described(overrides) }];
  return criteria.map((row) => ({
    kind: 'criterion',
    ...shared,
    ...rowCells(row),
    overrides: described(overrides.filter(({ criterion }) => criterion === null || criterion === row.number)),
  }));
}

/** One line for each criterion, each ticket without any, each commit without a ticket and each notice. */
export function traceAsCsv(trace: Trace): string {
  const lines: Line[] = [
    ...trace.tickets.flatMap(ticketLines),
    ...trace.untraced.map((commit) => ({
      kind: 'untraced',
      title: commit.subject,
      overrides: described(commit.overrides),
      ...commitCells([commit]),
    })),
    ...noticesOfTrace(trace).map((note) => ({ kind: 'notice', note })),
  ];
  // Excel reads a file as UTF-8 only after a byte order mark.
  const options = { header: true, bom: true, escape_formulas: true, eof: false };
  return stringify(lines, { ...options, columns: [...COLUMNS], cast: { string: asText } });
}
