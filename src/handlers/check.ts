import * as z from 'zod';
import { CHECK_NAME } from '../domain/check.ts';
import { type HandlerContext, handlerOf, queueListeners, repositorySchema, shaSchema } from './handler.ts';
import { queuedPullOf } from './merge-group.ts';

const branchSchema = z.string().max(1000).nullish();

/** GitHub sends a re-run only to the app whose check it is. */
function rerun(
  context: HandlerContext,
  repository: string,
  sha: string,
  branch: string | null | undefined,
): Promise<void> {
  const queued = queuedPullOf(branch);
  if (queued) return context.enqueue('pull', `${repository}#${queued}`, { cause: 'merge-group', sha });
  return context.enqueue('commit', `${repository}@${sha}`, { cause: 'rerun' });
}

export const onCheckRun = handlerOf(
  z.object({
    action: z.string(),
    repository: repositorySchema,
    check_run: z.object({
      name: z.string(),
      head_sha: shaSchema,
      check_suite: z.object({ head_branch: branchSchema }).optional(),
    }),
  }),
  async ({ action, repository, check_run: run }, context) => {
    if (action !== 'completed') await rerun(context, repository.full_name, run.head_sha, run.check_suite?.head_branch);
    else if (run.name !== CHECK_NAME) await queueListeners(context, repository.full_name, run.head_sha, 'ci');
  },
);

export const onCheckSuite = handlerOf(
  z.object({
    action: z.string(),
    repository: repositorySchema,
    check_suite: z.object({
      head_sha: shaSchema,
      head_branch: branchSchema,
      app: z.object({ slug: z.string() }).partial().nullish(),
    }),
  }),
  async ({ action, repository, check_suite: suite }, context) => {
    if (action !== 'completed') await rerun(context, repository.full_name, suite.head_sha, suite.head_branch);
    // A workflow ends after its last job. No other app's suite says more than its runs.
    else if (suite.app?.slug === 'github-actions')
      await queueListeners(context, repository.full_name, suite.head_sha, 'ci');
  },
);
