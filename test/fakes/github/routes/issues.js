import { canSee } from '../accounts.js';
import { found, ok, page, Refusal, validate } from '../replies.js';
import { commentJson, issueJson, labelJson, userJson } from '../shapes.js';

const COMMENT_CHARACTERS = 65_536;
const REACTIONS = ['+1', '-1', 'laugh', 'confused', 'heart', 'hooray', 'rocket', 'eyes'];

function threadOf({ github, caller, repository, params, path, need }) {
  const thread = found(repository.threads.get(Number(params.number)));
  need(thread.permission);
  if (thread.deleted) throw new Refusal(410, 'This issue was deleted');
  if (!thread.movedTo) return thread;
  found(canSee(caller, thread.movedTo.repository));
  const rest = path.split('/').slice(6);
  const location = [github.apiUrl, 'repos', thread.movedTo.repository.name, 'issues', thread.movedTo.number, ...rest];
  throw new Refusal(301, 'Moved Permanently', { location: location.join('/') });
}

function commentOf({ repository, params, need }) {
  const comment = found(repository.comments.get(Number(params.id)));
  need(comment.thread.permission);
  return comment;
}

function textOf({ body: { body } }) {
  validate(typeof body === 'string' && body.trim() !== '', 'Body cannot be blank');
  validate([...body].length <= COMMENT_CHARACTERS, `Body is too long (maximum is ${COMMENT_CHARACTERS} characters)`);
  return body;
}

const eventJson = ({ id, event, actor, label, at }) => ({
  id,
  event,
  actor: userJson(actor),
  label: label && labelJson(label),
  created_at: at,
});

export const issueRoutes = {
  'GET /issues/:number': (context) => ok(issueJson(threadOf(context))),

  'GET /issues/:number/sub_issues': (context) => page(context, threadOf(context).subIssues, issueJson),

  'GET /issues/:number/events': (context) => page(context, threadOf(context).timeline, eventJson),

  'GET /issues/:number/comments': (context) => page(context, threadOf(context).comments, commentJson),

  'POST /issues/:number/comments': (context) => {
    const { login, app = null } = context.caller;
    return ok(commentJson(threadOf(context).comment(textOf(context), { by: login, ours: true, app })), 201);
  },

  'PATCH /issues/comments/:id': (context) => {
    const comment = commentOf(context);
    comment.thread.editComment(comment, textOf(context), { by: context.caller.login });
    return ok(commentJson(comment));
  },

  'DELETE /issues/comments/:id': (context) => {
    const comment = commentOf(context);
    comment.thread.deleteComment(comment, { by: context.caller.login });
    return ok(undefined, 204);
  },

  // A comment's `reactions` are their names, such as `eyes`, each once.
  'POST /issues/comments/:id/reactions': (context) => {
    const { reactions } = commentOf(context);
    const { content } = context.body;
    validate(REACTIONS.includes(content), 'content is not a reaction');
    const known = reactions.includes(content);
    if (!known) reactions.push(content);
    return ok({ id: context.github.nextId(), content, user: userJson(context.caller.login) }, known ? 200 : 201);
  },
};
