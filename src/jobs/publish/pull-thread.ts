import type { CommentThread, OwnComment } from '../../domain/comments.ts';
import type { IssueComment, RepositoryApi } from '../../domain/forge.ts';

/** The report, or our reply to the command in the comment with that id. */
export type Topic = 'report' | `reply-${number}`;

/** The marker is the comment's first line, where no quoted text can stand. */
const opening = (topic: Topic): string => `<!-- pr-agent:${topic} `;

export function isReport(body: string): boolean {
  return body.startsWith(opening('report'));
}

export function markedComments(comments: readonly IssueComment[], topic: Topic): OwnComment[] {
  const start = opening(topic);
  return comments
    .filter(({ ours, body }) => ours && body.startsWith(start))
    .map(({ id, body }) => ({ id: String(id), marker: /^\S*/.exec(body.slice(start.length))?.[0] ?? '' }));
}

export function pullThread(api: RepositoryApi, number: number, topic: Topic): CommentThread<string> {
  const marked = (body: string, marker: string): string => `${opening(topic)}${marker} -->\n${body}`;
  return {
    listOurs: async () => markedComments(await api.comments(number), topic),
    create: async (body, marker) => String(await api.createComment(number, marked(body, marker))),
    update: (id, body, marker) => api.updateComment(Number(id), marked(body, marker)),
    remove: (id) => api.deleteComment(Number(id)),
  };
}
