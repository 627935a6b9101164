import { InputError } from '../domain/errors.ts';
import type { Ticket } from '../domain/ticket.ts';
import { oneLine } from './formats/lines.ts';
import { readText } from './formats/rich-text.ts';
import { isRecord, textIn } from './json.ts';
import { ticketOf, timeIn, titleOf } from './ticket-of.ts';

const nameOf = (value: unknown): string => oneLine(textIn(isRecord(value) ? value.name : value));

function typeOf(issue: Record<string, unknown>): string | null {
  const labels = Array.isArray(issue.labels) ? issue.labels.map(nameOf) : [];
  const bug = labels.some((label) =>
    /^(?:\W*|(?:type|kind|[tc])\W+)(?:bug|defect|regression)\W*$/i.test(label.slice(0, 50)),
  );
  return nameOf(issue.type) || (bug ? 'Bug' : null);
}

/** The REST API's issue, or what `gh issue view --json` prints. */
export function readGitHubIssue(issue: Record<string, unknown>, key: string, restricted: boolean): Ticket {
  if (issue.body != null && typeof issue.body !== 'string')
    throw new InputError(`Cannot read ${key}. Its body is not text.`);
  const url = textIn(issue.html_url ?? issue.url);
  const facts = {
    key,
    source: 'github',
    url: /^https?:\/\//.test(url) ? url : null,
    type: typeOf(issue),
    open: textIn(issue.state).toLowerCase() !== 'closed',
    restricted,
    createdAt: timeIn(issue.created_at ?? issue.createdAt),
  } as const;
  return ticketOf(facts, () => ({
    title: titleOf(issue.title),
    description: readText(textIn(issue.body), 'markdown'),
    fields: [],
  }));
}

export function repositoryOf(issue: Record<string, unknown>): string | undefined {
  return /\/([\w.-]+\/[\w.-]+)\/issues\/\d+$/.exec(textIn(issue.html_url ?? issue.url).slice(-300))?.[1];
}

export function ticketFromGitHubIssue(raw: unknown, where: { repository: string; restricted: boolean }): Ticket {
  if (!isRecord(raw) || typeof raw.number !== 'number' || typeof raw.title !== 'string')
    throw new InputError(`An issue of ${where.repository} has no number or no title, so it cannot be read.`);
  return readGitHubIssue(raw, `${where.repository}#${raw.number}`, where.restricted);
}
