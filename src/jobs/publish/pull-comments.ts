import type { CommentThread } from '../../domain/comments.ts';
import { failedWith } from '../../domain/errors.ts';
import type { PullRequest, RepositoryApi } from '../../domain/forge.ts';
import { GITHUB_LIMIT, renderMarkdown } from '../../report/markdown.ts';
import { FORMAT_VERSION } from '../../state/format.ts';
import { writeMarker } from '../markers/marker.ts';
import { placeOf } from '../markers/pull-marker.ts';
import { type CommentPurpose, markedComments, withMarker } from '../markers/pull-thread.ts';
import type { PlannedComment, PlannedExplanation, PlannedReply } from '../plan.ts';
import { ensureComment } from './ensure-comment.ts';

function threadOf(api: RepositoryApi, { number }: PullRequest, purpose: CommentPurpose): CommentThread<string> {
  return {
    listOurs: async () => markedComments(await api.comments(number), purpose),
    create: async (body, marker) => String(await api.createComment(number, withMarker(body, purpose, marker))),
    update: (id, body, marker) => api.updateComment(Number(id), withMarker(body, purpose, marker)),
    remove: (id) => api.deleteComment(Number(id)),
  };
}

/** A command whose comment is gone or locked goes unanswered. */
function unlessGone(error: unknown): void {
  if (!failedWith(error, 'not-found', 'forbidden')) throw error;
}

function answerOnce(thread: CommentThread<string>, { body, listed }: PlannedExplanation): Promise<void> {
  return ensureComment(thread, listed, body && listed.length === 0 ? { body, marker: FORMAT_VERSION } : null);
}

export function publishReply(api: RepositoryApi, pull: PullRequest, reply: PlannedReply): Promise<void> {
  return api
    .react(reply.comment, reply.reaction)
    .then(() => answerOnce(threadOf(api, pull, `reply-${reply.comment}`), reply))
    .catch(unlessGone);
}

export function publishExplanation(api: RepositoryApi, pull: PullRequest, reply: PlannedExplanation): Promise<void> {
  return answerOnce(threadOf(api, pull, `explain-${reply.comment}`), reply).catch(unlessGone);
}

export function publishReport(
  api: RepositoryApi,
  pull: PullRequest,
  comment: PlannedComment,
  secret: string,
): Promise<void> {
  const marker = comment.decision.write && writeMarker(comment.marker, placeOf(pull), secret);
  const wanted = marker ? { body: renderMarkdown(comment.report, GITHUB_LIMIT - marker.length), marker } : null;
  return ensureComment(threadOf(api, pull, 'report'), comment.listed, wanted);
}
