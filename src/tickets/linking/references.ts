import type { TicketLink } from '../../domain/ticket.ts';

export interface Reference extends Pick<TicketLink, 'key' | 'source'> {
  start: number;
  end: number;
  url: boolean;
}

export interface Where {
  repository: string;
  githubHost: string;
  /** Whether a project, as it is written, may be one of ours. */
  isProject(written: string): boolean;
}

// Not the tail of a longer word or of a package's name, nor the start of a version or a date.
const KEY = String.raw`(?<![\p{sc=Latin}\p{N}])(?!(?<=\w-)[a-z])([A-Za-z][A-Za-z\d]{1,9}(?:_[A-Z][A-Z\d]{0,9})?)[-‐‑–]([1-9]\d{0,8})(?![\p{sc=Latin}\p{N}]|\.\d|\.x\b|-\d\d-\d\d\b)`;

const TOKEN = new RegExp(
  String.raw`(https?://[^\s<>()[\]"'|]{1,2000})|(?<![\w/.&#-])(?:([\w.-]{1,100}/[\w.-]{1,100})?#|[Gg][Hh]-)([1-9]\d{0,8})(?![\w]|\.\d)|${KEY}`,
  'gu',
);
const JIRA_URL =
  /(?:\/browse\/|\/issues\/|\/queues\/[\w/]{0,40}\/|\/portal\/\d+\/|[?&](?:selectedIssue|issueKey)=)([A-Za-z]\w{1,20})-([1-9]\d{0,8})(?![\w-])/;

export function jiraKey(project: string, number: string, where: Where): string | undefined {
  // In `bugfix_SHOP-88` the project is SHOP, though Data Center also allows MY_PROJ.
  const known = [project, project.split('_').at(-1) ?? ''].find((name) => where.isProject(name));
  return known && `${known.toUpperCase()}-${number}`;
}

export function issueKey(repository: string | undefined, number: string, where: Where): string {
  const own = !repository || repository.toLowerCase() === where.repository.toLowerCase();
  return `${own ? where.repository : repository}#${number}`;
}

function inUrl(url: string, where: Where): Pick<Reference, 'key' | 'source'> | undefined {
  const [, host = '', repository, number] =
    /^https?:\/\/(?:www\.)?([^/]+)\/([\w.-]+\/[\w.-]+)\/issues\/([1-9]\d{0,8})(?!\w)/.exec(url) ?? [];
  if (number && host.toLowerCase() === where.githubHost.toLowerCase())
    return { key: issueKey(repository, number, where), source: 'github' };
  const [, project, id] = JIRA_URL.exec(url) ?? [];
  const key = project && id && jiraKey(project, id, where);
  return key ? { key, source: 'jira' } : undefined;
}

/** Everything in a line that has the shape of a ticket, whatever is said about it. */
export function referencesIn(line: string, where: Where): Reference[] {
  return [...line.matchAll(TOKEN)].flatMap((match): Reference[] => {
    const [whole, url, repository, issue, project = '', number = ''] = match;
    const place = { start: match.index, end: match.index + whole.length, url: url !== undefined };
    if (issue) return [{ key: issueKey(repository, issue, where), source: 'github', ...place }];
    if (url) {
      const found = inUrl(url, where);
      return found ? [{ ...found, ...place }] : [];
    }
    const key = jiraKey(project, number, where);
    const inFileName = /^[\w-]{0,60}\.(?:png|jpe?g|gif|md|txt|json|csv|sql|log|ya?ml|[jt]sx?|py)\b/.test(
      line.slice(place.end, place.end + 70),
    );
    return key && !inFileName ? [{ key, source: 'jira', ...place }] : [];
  });
}
