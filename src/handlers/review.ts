import * as z from 'zod';
import { handlerOf, queueListeners, repositorySchema, shaSchema } from './handler.ts';

export const onReview = handlerOf(
  z.object({ repository: repositorySchema, pull_request: z.object({ head: z.object({ sha: shaSchema }) }) }),
  ({ repository, pull_request }, context) =>
    queueListeners(context, repository.full_name, pull_request.head.sha, 'reviews'),
);
