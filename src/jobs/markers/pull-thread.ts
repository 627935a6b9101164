import type { OwnComment } from '../../domain/comments.ts';
import type { IssueComment } from '../../domain/forge.ts';

/** The report, or our reply to the command in the comment with that id. */
export type CommentPurpose = 'report' | `${'reply' | 'explain'}-${number}`;

/** The marker is the comment's first line, where no quoted text can stand. */
const opening = (purpose: CommentPurpose): string => `<!-- pr-agent:${purpose} `;

export function isReport(body: string): boolean {
  return body.startsWith(opening('report'));
}

export function markedComments(comments: readonly IssueComment[], purpose: CommentPurpose): OwnComment[] {
  const start = opening(purpose);
  return comments
    .filter(({ ours, body }) => ours && body.startsWith(start))
    .map(({ id, body }) => ({ id: String(id), marker: /^\S*/.exec(body.slice(start.length))?.[0] ?? '' }));
}

export function withMarker(body: string, purpose: CommentPurpose, marker: string): string {
  return `${opening(purpose)}${marker} -->\n${body}`;
}

/** Our comments that may quote a ticket: the report, and explanations. */
export function quotingComments(comments: readonly IssueComment[]): number[] {
  return comments
    .filter(({ ours, body }) => ours && /^<!-- pr-agent:(report |explain-)/.test(body))
    .map(({ id }) => id);
}
