import type { Trace, TracedCommit, TracedRow, TracedTicket } from '../../domain/trace.ts';
import { code, link, plain, sentence } from '../markdown-text.ts';
import {
  countsOf,
  fileAndLineOf,
  isPlainTick,
  placesOf,
  type Site,
  shortSha,
  siteOf,
  statusWordsOf,
} from '../overview.ts';
import { ICONS } from '../wording.ts';
import {
  bareSubjectOf,
  byCategory,
  categoryOfTicket,
  describeOverride,
  figuresLine,
  noticesOfTrace,
  remarksOn,
  stampOfTrace,
  titleOfTrace,
} from './summary.ts';

function table(header: string[], rows: string[][]): string {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return rows.length ? lines.join('\n') : '';
}

function cellsOf(row: TracedRow, site: Site): string[] {
  const places = placesOf(row).map((place) => link(code(place.symbol ?? fileAndLineOf(place)), site.lines(place)));
  return [
    `${row.number}`,
    plain(row.text),
    `${ICONS[row.status]} ${statusWordsOf(row)}`,
    [isPlainTick(row) ? '' : sentence(row.reason), places.join(', ')].filter(Boolean).join(' '),
    row.tests.map(({ name, result }) => `${code(name)}${result ? ` ${result}` : ''}`).join(', '),
  ];
}

function commitItem(commit: TracedCommit, site: Site): string {
  const { sha, author, pull, earlier } = commit;
  const notes = [plain(author), pull && link(plain(`#${pull}`), site.pull(pull)), earlier && 'before this range'];
  return `- ${link(code(shortSha(sha)), site.commit(sha))} ${[plain(bareSubjectOf(commit)), ...notes].filter(Boolean).join(' · ')}`;
}

function ticketBlocks(ticket: TracedTicket, site: Site): string[] {
  const rows = ticket.criteria.map((row) => cellsOf(row, site));
  return [
    `## ${link(plain(ticket.key), site.ticket(ticket))} ${plain(ticket.title)}`.trim(),
    [`**${categoryOfTicket(ticket).label}**`, countsOf(ticket)].filter(Boolean).join(' · '),
    ...remarksOn(ticket).map((remark) => sentence(remark)),
    table(['', 'Criterion', 'Verdict', 'Evidence', 'Tests'], rows),
    ...ticket.overrides.map((override) => plain(describeOverride(override))),
    ticket.commits.map((commit) => commitItem(commit, site)).join('\n'),
  ];
}

export function traceAsMarkdown(trace: Trace): string {
  const site = siteOf(trace.url, trace.to.sha);
  const groups = byCategory(trace);
  const overview = groups.map(({ category, tickets }) => [
    category.label,
    `${tickets.length}`,
    tickets.map(({ key }) => plain(key)).join(', '),
  ]);
  const untraced = trace.untraced.flatMap((commit) => [
    commitItem(commit, site),
    ...commit.overrides.map((override) => `  - ${plain(describeOverride(override))}`),
  ]);
  return [
    `# ${plain(titleOfTrace(trace))}`,
    figuresLine(trace),
    table(['Outcome', 'Tickets', 'Keys'], overview),
    ...noticesOfTrace(trace).map((notice) => `> ${sentence(notice)}`),
    ...groups.flatMap(({ tickets }) => tickets.flatMap((ticket) => ticketBlocks(ticket, site))),
    ...(untraced.length ? ['## Commits that name no ticket', untraced.join('\n')] : []),
    stampOfTrace(trace),
  ]
    .filter(Boolean)
    .join('\n\n');
}
