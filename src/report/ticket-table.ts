import type { TicketResult, VerificationRecord } from '../domain/record.ts';
import { parseReference } from '../domain/reference.ts';
import { isBinding, type TicketLink } from '../domain/ticket.ts';
import type { Evidence, Status, Verdict } from '../domain/verdict.ts';
import { code, link, plain, sentence } from './markdown-text.ts';
import { gradedSpec, shortRef, specLists } from './spec.ts';
import { testNote } from './test-note.ts';
import { clip, plural } from './text.ts';
import { citationsOf, describeCriterionChange, ORIGIN_WORDS, remains, STATUS_WORDS, tally } from './wording.ts';

const ICONS: Record<Status, string> = {
  evidenced: '✅',
  confirmed: '☑️',
  partial: '🟡',
  missing: '❌',
  contradicted: '⛔',
  manual: '👤',
  waived: '➖',
  unchecked: '⏳',
};

const LINKED_BY: Record<TicketLink['via'], string> = {
  title: 'the title',
  branch: 'the branch name',
  keyword: 'a keyword in the description',
  url: 'its address in the description',
  body: 'the description',
  commit: 'a commit subject',
  sidebar: 'the sidebar',
  files: 'the changed files',
};

export interface TableContext {
  record: VerificationRecord;
  /** Null for a local change, whose citations are not links. */
  repositoryUrl: string | null;
  /** For each withheld ticket, the setting that would show it. */
  withheld: ReadonlyMap<string, string>;
}

/** How much fits: rows of a table, and characters of a cell. */
export interface Room {
  rows: number;
  characters: number;
  links: boolean;
}

function urlOf(evidence: Evidence, { record, repositoryUrl }: TableContext): string | null {
  if (!repositoryUrl) return null;
  const earlier = parseReference(evidence.pr_key ?? '');
  const home = earlier ? new URL(`/${earlier.repository}`, repositoryUrl).href : repositoryUrl;
  const sha = evidence.commit_sha ?? (evidence.side === 'base' ? record.base_sha : record.commit_sha);
  const file = `${home}/blob/${sha}/${evidence.path.split('/').map(encodeURIComponent).join('/')}`;
  if (evidence.start_line === null) return file;
  // GitHub renders markup files, and their lines have anchors only in the plain view.
  const view = /\.(md|markdown|mdx|rst|adoc|asciidoc|csv|svg)$/i.test(evidence.path) ? '?plain=1' : '';
  return `${file}${view}#L${evidence.start_line}${evidence.end_line === evidence.start_line ? '' : `-L${evidence.end_line}`}`;
}

/** The reason with its cited names as links, then the citations that it does not name. */
function evidenceCell(row: Verdict, context: TableContext, room: Room): string {
  const unnamed = citationsOf(row);
  const cite = (evidence: Evidence, label: string): string =>
    link(code(clip(label, 80)), room.links ? urlOf(evidence, context) : null);
  const reason = sentence(clip(row.reason, room.characters), (name) => {
    const index = context.repositoryUrl
      ? unnamed.findIndex(({ symbol, path }) => name === symbol || name === path)
      : -1;
    const [named] = index < 0 ? [] : unnamed.splice(index, 1);
    return named ? cite(named, name) : code(name);
  });
  const label = ({ symbol, path, start_line }: Evidence): string =>
    context.repositoryUrl ? (symbol ?? path) : `${path}${start_line === null ? '' : `:${start_line}`}`;
  const rest = unnamed
    .filter((evidence, index) => unnamed.findIndex((other) => label(other) === label(evidence)) === index)
    .map((evidence) => cite(evidence, label(evidence)));
  return `${reason || STATUS_WORDS[row.status]}${rest.length && room.links ? ` See ${rest.join(', ')}.` : ''}`;
}

function tableRow(row: Verdict, ticket: TicketResult, context: TableContext, room: Room): string {
  const origin = ORIGIN_WORDS[row.origin];
  const ref = shortRef(row) ? `${code(shortRef(row))} ` : '';
  const text = `${ref}${plain(clip(row.text, room.characters)) || `Criterion ${row.number}`}${origin ? ` _(${origin})_` : ''}`;
  if (remains(row, ticket)) return `| ⬜&nbsp;${row.number} | ${text} | Remains for a later pull request. |`;
  const tests = room.links ? testNote(row) : '';
  const open = row.status === 'manual';
  const icon = open && !isBinding(row.origin) ? '❔' : ICONS[row.status];
  const hint = open && isBinding(row.origin) && context.repositoryUrl ? ` ${code(`/confirm ${row.number}`)}` : '';
  return `| ${icon}&nbsp;${row.number} | ${text} | ${evidenceCell(row, context, room)}${tests && ` ${row.tested ? '🧪 ' : ''}${sentence(tests)}`}${hint} |`;
}

function footnote(ticket: TicketResult, { withheld }: TableContext): string {
  const others = ticket.other_prs.map(({ key, url, state }) => `${link(plain(key), url)} (${state})`);
  const setting = withheld.get(ticket.key);
  return [
    ticket.linked_by && `Linked by ${LINKED_BY[ticket.linked_by]}${ticket.partial ? ', as part of the ticket' : ''}.`,
    others.length > 0 && `Its other pull requests: ${others.join(', ')}.`,
    setting &&
      `Its words are withheld, as not every reader here may see them. The operator can allow it with ${code(setting)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** `name` is Markdown. The outcome stands beside it in bold. */
export function heading(name: string, rows: readonly Verdict[]): string {
  const [outcome, ...counts] = tally(rows);
  return [`**${name}: ${outcome}**`, ...counts].join(' · ');
}

function editsOf({ criteria_changes: changes = [] }: TicketResult, room: Room): string[] {
  const lines = changes
    .slice(0, Math.min(room.rows, 20))
    .map((change) => `- ${describeCriterionChange(change)} ${plain(clip(change.was, room.characters))}`.trimEnd());
  const title = `⚠️ **${plural(changes.length, 'criterion was', 'criteria were')} removed or reworded** since this change began.`;
  return changes.length ? [title, lines.join('\n')] : [];
}

/** One ticket's heading, table and footnote, as paragraphs. */
export function ticketTable(ticket: TicketResult, context: TableContext, room: Room): string[] {
  const name = [link(plain(ticket.key), ticket.url), plain(clip(ticket.title, 120))].filter(Boolean).join(' ');
  const note = footnote(ticket, context);
  const small = note ? [`<sub>${note}</sub>`] : [];
  if (ticket.error !== null) return [`**${name}** · ${sentence(ticket.error)}`, ...small];
  const rows = ticket.criteria.slice(0, room.rows).map((row) => tableRow(row, ticket, context, room));
  const table = rows.length ? [['| | Criterion | Evidence |', '|---|---|---|', ...rows].join('\n')] : [];
  const left = ticket.criteria.length - rows.length;
  return [
    ticket.grade ? `**${name}: ${gradedSpec(ticket)}**` : heading(name, ticket.criteria),
    ...table,
    ...(left ? [`… and ${left} more.`] : []),
    ...specLists(ticket).map(({ title, items }) => {
      const lines = items.slice(0, room.rows).map((item) => `- ${plain(clip(item, room.characters))}`);
      return `<details><summary>${title}</summary>\n\n${lines.join('\n')}\n\n</details>`;
    }),
    ...editsOf(ticket, room),
    ...small,
  ];
}
