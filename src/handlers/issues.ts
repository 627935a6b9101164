import * as z from 'zod';
import { handlerOf, numberSchema, repositorySchema } from './handler.ts';

export const onIssue = handlerOf(
  z.object({ repository: repositorySchema, issue: z.object({ number: numberSchema }) }),
  ({ repository, issue }, context) =>
    context.enqueue('ticket', `${repository.full_name}#${issue.number}`, { cause: 'event' }),
);
