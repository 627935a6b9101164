import * as z from 'zod';
import { handlerOf, numberSchema, repositorySchema } from './handler.ts';

export const onPullRequest = handlerOf(
  z.object({ repository: repositorySchema, pull_request: z.object({ number: numberSchema }) }),
  ({ repository, pull_request }, context) =>
    context.enqueue('pull', `${repository.full_name}#${pull_request.number}`, { cause: 'event' }),
);
