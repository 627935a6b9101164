import * as z from 'zod';
import { handlerOf, queueListeners, repositorySchema, shaSchema } from './handler.ts';

export const onStatus = handlerOf(
  z.object({ repository: repositorySchema, sha: shaSchema, state: z.string() }),
  async ({ repository, sha, state }, context) => {
    if (state !== 'pending') await queueListeners(context, repository.full_name, sha, 'ci');
  },
);
