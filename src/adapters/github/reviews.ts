import * as z from 'zod';
import type { RepositoryApi } from '../../domain/forge.ts';
import { encodePath } from './paths.ts';
import { login } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

const reviews = z.array(z.object({ user: login, state: z.string(), commit_id: z.string().nullable() }));

const collaborator = z.object({ permission: z.string() });

export function reviewsApi({ api, path }: RepositoryScope): Pick<RepositoryApi, 'reviews' | 'canWrite'> {
  async function canWrite(user: string): Promise<boolean> {
    const found = await api.find(path(`/collaborators/${encodePath(user)}/permission`), collaborator);
    return found?.permission === 'admin' || found?.permission === 'write';
  }

  async function maintainersAmong(given: { user: string }[]): Promise<string[]> {
    const allowed = await Promise.all(given.map(({ user }) => canWrite(user)));
    return given.filter((_, index) => allowed[index]).map(({ user }) => user);
  }

  return {
    canWrite,

    async reviews({ number, author, headSha, requestedReviewers }) {
      const all = await api.list(path(`/pulls/${number}/reviews`), reviews);
      // A mere comment leaves its author's earlier decision standing.
      const decisions = all.filter(({ user, state }) => user !== author && !['COMMENTED', 'PENDING'].includes(state));
      const latest = [...new Map(decisions.map((review) => [review.user, review])).values()];
      const [approvedBy, changesRequestedBy] = await Promise.all([
        maintainersAmong(latest.filter(({ state, commit_id }) => state === 'APPROVED' && commit_id === headSha)),
        maintainersAmong(latest.filter(({ state }) => state === 'CHANGES_REQUESTED')),
      ]);
      return { approvedBy, changesRequestedBy, requested: requestedReviewers };
    },
  };
}
