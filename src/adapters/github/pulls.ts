import * as z from 'zod';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
import { nodesOf, PAGE_INFO, queryPages } from './graphql.ts';
import { isBefore, login, repositoryInfo, sha, text, time } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

const pullRequest = z
  .object({
    number: z.number(),
    html_url: z.string(),
    title: z.string(),
    body: text,
    user: login,
    state: z.enum(['open', 'closed']),
    draft: z.boolean().default(false),
    labels: z.array(z.object({ name: z.string() })),
    requested_reviewers: z.array(login).nullish(),
    requested_teams: z.array(z.object({ slug: z.string() })).nullish(),
    head: z.object({ sha, ref: z.string() }),
    base: z.object({ sha, ref: z.string(), repo: repositoryInfo }),
    merge_commit_sha: sha.or(z.literal('')).nullish(),
    created_at: time,
    updated_at: time,
    merged_at: time.nullable(),
  })
  .transform((pull): PullRequest => {
    const [owner] = pull.base.repo.name.split('/');
    const teams = (pull.requested_teams ?? []).map(({ slug }) => `${owner}/${slug}`);
    return {
      repository: pull.base.repo,
      number: pull.number,
      url: pull.html_url,
      title: pull.title,
      body: pull.body,
      author: pull.user,
      state: pull.merged_at ? 'merged' : pull.state,
      draft: pull.draft,
      labels: pull.labels.map(({ name }) => name),
      requestedReviewers: [...(pull.requested_reviewers ?? []), ...teams],
      headSha: pull.head.sha,
      headRef: pull.head.ref,
      baseSha: pull.base.sha,
      baseRef: pull.base.ref,
      // Until it is merged, GitHub gives a trial merge here, which changes by itself.
      mergeCommitSha: (pull.merged_at && pull.merge_commit_sha) || null,
      createdAt: pull.created_at,
      updatedAt: pull.updated_at,
      mergedAt: pull.merged_at,
    };
  });

const pullRequests = z.array(pullRequest);

// REST's list of a commit's pull requests leaves out those from forks.
const HEADS_QUERY = `query ($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: OPEN, first: 100, after: $after) { nodes { number headRefOid } ${PAGE_INFO} }
  }
}`;

const heads = z
  .object({ pullRequests: nodesOf(z.object({ number: z.number(), headRefOid: sha })) })
  .transform((repository) => repository.pullRequests);

type PullsApi = Pick<RepositoryApi, 'pull' | 'openPulls' | 'mergedPulls' | 'openPullsWithHead'>;

export function pullsApi(scope: RepositoryScope): PullsApi {
  const { api, name, path } = scope;

  async function recentlyUpdated(state: string, enough: (pulls: PullRequest[]) => boolean): Promise<PullRequest[]> {
    const pulls = await api.list(path('/pulls'), pullRequests, { state, sort: 'updated', direction: 'desc' }, enough);
    // An update between two pages pushes a pull request onto both.
    return [...new Map(pulls.map((pull) => [pull.number, pull])).values()];
  }

  return {
    pull: async (number) => api.get(path(`/pulls/${number}`), pullRequest),

    async openPulls(updatedSince) {
      const stale = (pull: PullRequest) => updatedSince !== undefined && isBefore(pull.updatedAt, updatedSince);
      return (await recentlyUpdated('open', (pulls) => pulls.some(stale))).filter((pull) => !stale(pull));
    },

    async mergedPulls(count) {
      // GitHub cannot sort by merge. None is merged after its last update, so later pages hold only older merges.
      const pulls = await recentlyUpdated('closed', (listed) => {
        const horizon = listed.at(-1)?.updatedAt ?? '';
        return listed.filter(({ mergedAt }) => mergedAt !== null && mergedAt >= horizon).length >= count;
      });
      return pulls
        .filter(({ state }) => state === 'merged')
        .sort((a, b) => (b.mergedAt ?? '').localeCompare(a.mergedAt ?? ''))
        .slice(0, count);
    },

    async openPullsWithHead(head) {
      const pages = await queryPages(scope, `the open pull requests of ${name}`, HEADS_QUERY, {}, heads);
      return pages.flatMap(({ nodes }) => nodes.filter((pull) => pull.headRefOid === head).map((pull) => pull.number));
    },
  };
}
