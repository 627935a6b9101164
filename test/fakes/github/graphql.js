// Queries are told apart by the field that they ask for, and get a fixed selection.
import { authorize, canSee } from './accounts.js';
import { ok, Refusal } from './replies.js';

const actor = (login) => ({
  __typename: login.endsWith('[bot]') ? 'Bot' : 'User',
  login: login.replace('[bot]', ''),
});

function connection({ github, variables }, items) {
  const start = Number(variables.after ?? 0);
  const end = start + github.maxPageSize;
  return { nodes: items.slice(start, end), pageInfo: { hasNextPage: end < items.length, endCursor: String(end) } };
}

const FIELDS = {
  closingIssuesReferences(context) {
    const { caller, repository, variables } = context;
    authorize(caller, repository, 'pull_requests', 'read');
    const pull = repository.threads.get(variables.number);
    if (!pull?.isPull)
      throw new Refusal(404, `Could not resolve to a PullRequest with the number of ${variables.number}.`);
    const issues = pull.closingIssues.map(({ number, repository: home }) =>
      canSee(caller, home) ? { number, repository: { nameWithOwner: home.name } } : null,
    );
    return { pullRequest: { closingIssuesReferences: connection(context, issues) } };
  },

  userContentEdits(context) {
    const { caller, repository, variables } = context;
    authorize(caller, repository, 'issues', 'read');
    const issue = repository.threads.get(variables.number);
    if (!issue || issue.isPull || issue.deleted || issue.movedTo) {
      throw new Refusal(404, `Could not resolve to an Issue with the number of ${variables.number}.`);
    }
    const edits = issue.revisions.map(({ editor, at, body }) => ({ editor: actor(editor), editedAt: at, diff: body }));
    const reopenings = issue.timeline.filter(({ event }) => event === 'reopened').map(({ at }) => ({ createdAt: at }));
    const timelineItems = { nodes: reopenings.slice(-1) };
    return { issue: { userContentEdits: connection(context, edits.reverse()), timelineItems } };
  },

  pullRequests(context) {
    authorize(context.caller, context.repository, 'pull_requests', 'read');
    const open = context.repository.pulls.filter((pull) => pull.state === 'open');
    const heads = open.map((pull) => ({ number: pull.number, headRefOid: pull.headSha }));
    return { pullRequests: connection(context, heads) };
  },
};

export function serveGraphql({ github, caller, body: { query, variables } }) {
  if (!caller.login) throw new Refusal(401, 'This endpoint requires you to be authenticated.');
  const field = Object.keys(FIELDS).find((name) => query.includes(`${name}(`));
  if (!field) return null;
  try {
    const repository = github.repository(`${variables.owner}/${variables.name}`);
    if (!canSee(caller, repository)) throw new Refusal(404, 'Could not resolve to a Repository with that name.');
    const data = { repository: FIELDS[field]({ github, caller, repository, variables }) };
    const hidden = data.repository.pullRequest?.[field].nodes.indexOf(null) ?? -1;
    if (hidden < 0) return ok({ data });
    const path = ['repository', 'pullRequest', field, 'nodes', hidden];
    return ok({ data, errors: [{ type: 'FORBIDDEN', path, message: 'Resource not accessible by integration' }] });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const type = error.reply.status === 404 ? 'NOT_FOUND' : 'FORBIDDEN';
    return ok({ data: { repository: null }, errors: [{ type, message: error.message }] });
  }
}
