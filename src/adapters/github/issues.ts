import * as z from 'zod';
import type { RepositoryApi } from '../../domain/forge.ts';
import { githubError } from './failures.ts';
import { nodesOf, PAGE_INFO, queryPages } from './graphql.ts';
import { repositoryPath } from './paths.ts';
import { login, repositoryInfo, text, time } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

const issue = z.looseObject({ number: z.number(), title: z.string(), repository_url: z.string() });

const homeOf = ({ repository_url }: z.output<typeof issue>): string => repository_url.split('/').slice(-2).join('/');

const events = z.array(z.object({ event: z.string(), actor: login, label: z.object({ name: z.string() }).nullish() }));

const CLOSING_QUERY = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      closingIssuesReferences(first: 100, after: $after) { nodes { number repository { nameWithOwner } } ${PAGE_INFO} }
    }
  }
}`;

const issueKey = z
  .object({ number: z.number(), repository: z.object({ nameWithOwner: z.string() }) })
  .transform(({ number, repository }) => `${repository.nameWithOwner}#${number}`);

const closing = z
  .object({ pullRequest: z.object({ closingIssuesReferences: nodesOf(issueKey) }) })
  .transform(({ pullRequest }) => pullRequest.closingIssuesReferences);

// Edits come newest first and include the original. Despite its name, `diff` is the whole body.
const HISTORY_QUERY = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) {
      userContentEdits(first: 100, after: $after) { nodes { editedAt diff editor { __typename login } } ${PAGE_INFO} }
      timelineItems(itemTypes: [REOPENED_EVENT], last: 1) { nodes { ... on ReopenedEvent { createdAt } } }
    }
  }
}`;

// GraphQL leaves off the `[bot]` that REST puts on a bot's login.
const editor = z
  .object({ __typename: z.string(), login: z.string() })
  .nullable()
  .transform((actor) => (actor?.__typename === 'Bot' ? `${actor.login}[bot]` : (actor?.login ?? 'ghost')));

const history = z
  .object({
    issue: z.object({
      userContentEdits: nodesOf(z.object({ editedAt: time, diff: text, editor })),
      timelineItems: nodesOf(z.object({ createdAt: time })),
    }),
  })
  .transform(({ issue }) => ({ ...issue.userContentEdits, reopenedAt: issue.timelineItems.nodes[0]?.createdAt }));

type IssuesApi = Pick<RepositoryApi, 'issue' | 'issueHistory' | 'subIssues' | 'closingIssues' | 'labelledBy'>;

export function issuesApi(scope: RepositoryScope): IssuesApi {
  const { api, name, path } = scope;
  return {
    async issue(number) {
      const raw = await api.get(path(`/issues/${number}`), issue);
      if (raw.pull_request)
        throw githubError('not-found', `${name}#${number} is a pull request. Name an issue instead.`);
      // The issue does not say whether its repository is private, and that is too important to cache.
      const home = await api.get(repositoryPath(homeOf(raw)), repositoryInfo);
      return { repository: home.name, repositoryIsPrivate: home.private, number: raw.number, raw };
    },

    async issueHistory(number) {
      const pages = await queryPages(scope, `the history of ${name}#${number}`, HISTORY_QUERY, { number }, history);
      const revisions = pages
        .flatMap(({ nodes }) => nodes.map((edit) => ({ editor: edit.editor, at: edit.editedAt, body: edit.diff })))
        .reverse()
        .sort((a, b) => a.at.localeCompare(b.at));
      return { revisions, reopenedAt: pages[0]?.reopenedAt ?? null };
    },

    async subIssues(number) {
      const all = await api.list(path(`/issues/${number}/sub_issues`), z.array(issue));
      return all.map((one) => `${homeOf(one)}#${one.number}`);
    },

    async closingIssues(number) {
      const subject = `the issues that ${name}#${number} closes`;
      return (await queryPages(scope, subject, CLOSING_QUERY, { number }, closing)).flatMap(({ nodes }) => nodes);
    },

    async labelledBy(number, label) {
      const all = await api.list(path(`/issues/${number}/events`), events);
      const wanted = label.toLowerCase();
      return (
        all.findLast((each) => each.event === 'labeled' && each.label?.name.toLowerCase() === wanted)?.actor ?? null
      );
    },
  };
}
