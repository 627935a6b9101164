import { isQuestion, parseCommands } from '../../analysis/policy/commands.ts';
import { skipLabelsOf } from '../../analysis/policy/skip.ts';
import type { IssueComment, PullRequest, RepositoryApi } from '../../domain/forge.ts';
import type { Overrides } from '../../domain/overrides.ts';
import { sameName } from '../../domain/reference.ts';
import type { RepositorySettings } from '../../domain/settings/repository.ts';
import { DAY_SECONDS, secondsAgo } from '../../domain/time.ts';
import { notesOf, type Task } from '../../domain/work.ts';
import type { NewCommands, SkipLabel } from '../facts.ts';

/**
 * The comments whose commands have not been carried out, oldest first.
 * An edited comment is passed over, since anyone with write permission can edit anyone's.
 */
export async function gatherCommands(
  api: RepositoryApi,
  { pull, comments }: { pull: PullRequest; comments: readonly IssueComment[] },
  { heard, deferred }: Overrides,
  task: Task,
): Promise<NewCommands[]> {
  const listed = comments.filter((comment) => !comment.byBot && !comment.edited);
  const delivered = notesOf(task, 'command').map((note) => note.comment);
  const found = [...new Map([...listed, ...delivered].map((comment) => [comment.id, comment])).values()]
    .filter(({ id }) => id > heard || deferred.includes(id))
    .map((comment) => ({ ...comment, commands: parseCommands(comment.body) }))
    // An old question, as on a pull request from before the installation, is not worth an answer.
    .filter(({ commands, createdAt }) =>
      commands.some((one) => !isQuestion(one) || createdAt > secondsAgo(DAY_SECONDS)),
    )
    .sort((a, b) => a.id - b.id);
  const writers = new Set<string>();
  for (const author of new Set(found.map((comment) => comment.author))) {
    if (await api.canWrite(author)) writers.add(author);
  }
  return found.map((comment) => {
    const asksAboutOwn = sameName(comment.author, pull.author) && comment.commands.every(isQuestion);
    return { ...comment, allowed: asksAboutOwn || writers.has(comment.author) };
  });
}

export function gatherSkipLabels(
  api: RepositoryApi,
  pull: PullRequest,
  rules: RepositorySettings,
): Promise<SkipLabel[]> {
  return Promise.all(
    skipLabelsOf(pull.labels, rules).map(async (name) => {
      if (rules.mode !== 'enforce') return { name, by: null, counts: true };
      const by = await api.labelledBy(pull.number, name);
      return { name, by, counts: by !== null && !sameName(by, pull.author) && (await api.canWrite(by)) };
    }),
  );
}
