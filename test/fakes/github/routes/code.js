import { compare, differences, entryAt } from '../history.js';
import { found, ok, page } from '../replies.js';
import { pullJson, repositoryJson, reviewJson, userJson } from '../shapes.js';

const INLINE_BYTES = 1024 * 1024;

const commitJson = ({ sha, message, parents }) => ({
  sha,
  commit: { message },
  parents: parents.map((parent) => ({ sha: parent.sha })),
});

function pullOf({ repository, params, need }) {
  need('pull_requests');
  const pull = repository.threads.get(Number(params.number));
  return found(pull?.isPull && pull);
}

function statusOf({ ahead, behind }) {
  if (ahead.length > 0) return behind.length > 0 ? 'diverged' : 'ahead';
  return behind.length > 0 ? 'behind' : 'identical';
}

export const codeRoutes = {
  GET: ({ repository }) => ok(repositoryJson(repository)),

  'GET /collaborators/:login/permission': ({ repository, params }) => {
    const granted = repository.permissionOf(params.login);
    const role = granted === 'none' && !repository.private ? 'read' : granted;
    const permission = { maintain: 'write', triage: 'read' }[role] ?? role;
    return ok({ permission, role_name: role, user: userJson(params.login) });
  },

  'GET /contents': ({ repository, query, need }) => {
    need('contents');
    const { tree } = found(repository.git.resolve(query.ref ?? repository.defaultBranch));
    return ok([...tree.entries.keys()].map((name) => ({ name, path: name })));
  },

  'GET /contents/*path': ({ repository, params: { path }, query, need }) => {
    need('contents');
    const entry = found(entryAt(found(repository.git.resolve(query.ref ?? repository.defaultBranch)), path));
    if (entry.entries) return ok([...entry.entries.keys()].map((name) => ({ name, path: `${path}/${name}` })));
    if (!entry.content) return ok({ type: 'submodule', path, sha: entry.sha });
    const inline = entry.content.length <= INLINE_BYTES;
    const content = inline ? entry.content.toString('base64').replace(/.{1,60}/g, '$&\n') : '';
    const size = entry.content.length;
    return ok({ type: 'file', path, sha: entry.sha, size, encoding: inline ? 'base64' : 'none', content });
  },

  'GET /compare/*range': (context) => {
    context.need('contents');
    const [base, head] = context.params.range.split('...').map((name) => found(context.repository.git.resolve(name)));
    const comparison = compare(base, head);
    const reply = page(context, comparison.ahead, commitJson);
    const body = {
      status: statusOf(comparison),
      ahead_by: comparison.ahead.length,
      behind_by: comparison.behind.length,
      total_commits: comparison.ahead.length,
      base_commit: commitJson(base),
      merge_base_commit: commitJson(found(comparison.mergeBase)),
      commits: reply.body,
      files: [...differences(comparison.mergeBase.tree, head.tree, '')]
        .slice(0, 300)
        .map(({ path }) => ({ filename: path })),
    };
    return { ...reply, body };
  },

  'GET /pulls': (context) => {
    context.need('pull_requests');
    const { state = 'open', sort = 'created', direction = sort === 'created' ? 'desc' : 'asc' } = context.query;
    const time = sort === 'updated' ? 'updatedAt' : 'createdAt';
    const pulls = context.repository.pulls
      .filter((pull) => state === 'all' || pull.state === state)
      .sort((a, b) => a[time].localeCompare(b[time]));
    // Listings lack `merged`.
    const listed = (pull) => ({ ...pullJson(pull), merged: undefined });
    return page(context, direction === 'desc' ? pulls.reverse() : pulls, listed);
  },

  'GET /pulls/:number': (context) => ok(pullJson(pullOf(context))),

  'GET /pulls/:number/reviews': (context) => page(context, pullOf(context).reviews, reviewJson),
};
