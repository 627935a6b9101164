import { bindingRows, isGap } from '../domain/outcome.ts';
import type { TicketResult } from '../domain/record.ts';
import { isBinding, type TicketLink } from '../domain/ticket.ts';
import type { Verdict } from '../domain/verdict.ts';
import type { TableContext } from './citations.ts';
import { evidenceCell, type Room } from './evidence-cell.ts';
import { code, link, plain, sentence } from './markdown-text.ts';
import { gradedSpec, shortRef, specLists } from './spec.ts';
import { clip, plural } from './text.ts';
import { describeCriterionChange, ICONS, ORIGIN_WORDS, remains, tally } from './wording.ts';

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

function tableRow(row: Verdict, ticket: TicketResult, context: TableContext, room: Room): string {
  const origin = ORIGIN_WORDS[row.origin];
  const ref = shortRef(row) ? `${code(shortRef(row))} ` : '';
  const text = `${ref}${plain(clip(row.text, room.characters)) || `Criterion ${row.number}`}${origin ? ` _(${origin})_` : ''}`;
  if (remains(row, ticket)) return `| ⬜&nbsp;${row.number} | ${text} | Remains for a later pull request. |`;
  const open = row.status === 'manual';
  const icon = open && !isBinding(row.origin) ? '❔' : ICONS[row.status];
  const hint = open && isBinding(row.origin) && context.repositoryUrl ? ` ${code(`/confirm ${row.number}`)}` : '';
  return `| ${icon}&nbsp;${row.number} | ${text} | ${evidenceCell(row, context, room)}${hint} |`;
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

/** In a long table the icons alone are easy to miss. */
function gapList(ticket: TicketResult): string[] {
  const gaps = bindingRows(ticket.criteria).filter((row) => isGap(row.status) && !remains(row, ticket));
  return ticket.criteria.length > 8 && gaps.length
    ? [
        `Gaps: ${gaps
          .slice(0, 50)
          .map(({ number }) => number)
          .join(', ')}.`,
      ]
    : [];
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
    ...gapList(ticket),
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
