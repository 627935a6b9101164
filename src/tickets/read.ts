import type { Ask, Origin } from '../domain/ticket.ts';
import { phraseOf } from './criteria/phrase.ts';
import { spansOf } from './formats/lines.ts';
import { readMarkdown } from './formats/markdown.ts';
import { entryOf } from './outline/build.ts';

export { ticketFromGitHubIssue } from './github-issue.ts';
export { type JiraIssueOptions, ticketFromJiraIssue } from './jira-issue.ts';
export { readTicketFile } from './specs/read-spec.ts';
export { ticketFromFile } from './ticket-file.ts';

/** One criterion written in Markdown, such as a line of a repository's Definition of Done. */
export function askFromMarkdown(line: string, origin: Origin): Ask {
  const spans = spansOf(readMarkdown(line));
  const { text, code } = phraseOf(entryOf({ kind: 'text', spans, indent: 0, marker: 'bullet' }).spans);
  return text ? { text, code, origin } : { ...phraseOf([{ text: line }]), origin };
}
