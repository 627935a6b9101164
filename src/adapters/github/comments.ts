import * as z from 'zod';
import type { IssueComment, RepositoryApi } from '../../domain/forge.ts';
import { text, time, writtenId } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

const comment = z.object({
  id: z.number(),
  body: text,
  user: z.object({ login: z.string(), type: z.string() }).nullable(),
  performed_via_github_app: z.object({ id: z.number() }).nullish(),
  created_at: time,
  updated_at: time,
});

const comments = z.array(comment);

const noContent = z.literal('');

type CommentsApi = Pick<RepositoryApi, 'comments' | 'createComment' | 'updateComment' | 'deleteComment' | 'react'>;

export function commentsApi({ api, path, self }: RepositoryScope): CommentsApi {
  async function read(raw: z.infer<typeof comment>): Promise<IssueComment> {
    const author = raw.user?.login ?? 'ghost';
    const byBot = raw.user?.type === 'Bot';
    return {
      id: raw.id,
      body: raw.body,
      author,
      byBot,
      ours: await self.wrote({ login: author, isBot: byBot, appId: raw.performed_via_github_app?.id ?? null }),
      edited: raw.updated_at !== raw.created_at,
      createdAt: raw.created_at,
    };
  }

  return {
    comments: async (number) => Promise.all((await api.list(path(`/issues/${number}/comments`), comments)).map(read)),

    createComment: async (number, body) => api.write('POST', path(`/issues/${number}/comments`), writtenId, { body }),

    async updateComment(id, body) {
      await api.write('PATCH', path(`/issues/comments/${id}`), writtenId, { body });
    },

    async deleteComment(id) {
      const route = path(`/issues/comments/${id}`);
      await api.unlessMissing(() => api.write('DELETE', route, noContent));
    },

    async react(commentId, content) {
      await api.write('POST', path(`/issues/comments/${commentId}/reactions`), writtenId, { content });
    },
  };
}
