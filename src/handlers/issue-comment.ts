import * as z from 'zod';
import { commandText, mayHoldCommand } from '../analysis/policy/commands.ts';
import { isReport } from '../jobs/markers/pull-thread.ts';
import { handlerOf, numberSchema, repositorySchema } from './handler.ts';

const account = z.object({ login: z.string(), type: z.string() });

const schema = z.object({
  action: z.string(),
  repository: repositorySchema,
  issue: z.object({ number: numberSchema, pull_request: z.unknown().optional() }),
  comment: z.object({ id: z.number(), body: z.string(), user: account.nullable(), created_at: z.string() }),
  sender: account,
});

export const onIssueComment = handlerOf(schema, async ({ action, repository, issue, comment, sender }, context) => {
  if (!issue.pull_request || sender.type === 'Bot' || !comment.user) return;
  const key = `${repository.full_name}#${issue.number}`;
  const { id, body, user, created_at: createdAt } = comment;
  if (action === 'deleted' && user.type === 'Bot' && isReport(body))
    await context.enqueue('pull', key, { cause: 'follow-up' });
  if (action === 'created' && user.type !== 'Bot' && mayHoldCommand(body)) {
    await context.enqueue('pull', key, {
      cause: 'command',
      comment: { id, author: user.login, body: commandText(body), createdAt },
    });
  }
});
