import * as z from 'zod';
import { handlerOf, repositorySchema, shaSchema } from './handler.ts';

/** Its pull request may not be open yet, and a fork's run names none, so the job is the commit's. */
export const onWorkflowRun = handlerOf(
  z.object({ repository: repositorySchema, workflow_run: z.object({ head_sha: shaSchema }) }),
  ({ repository, workflow_run: run }, context) =>
    context.enqueue('commit', `${repository.full_name}@${run.head_sha}`, { cause: 'workflow' }),
);
