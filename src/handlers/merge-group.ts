import * as z from 'zod';
import { InputError } from '../domain/errors.ts';
import { handlerOf, repositorySchema, shaSchema } from './handler.ts';

/** The event names no pull request, but its branch does: `gh-readonly-queue/BASE/pr-N-SHA`. */
export function queuedPullOf(branch: string | null | undefined): string | undefined {
  return /^(?:refs\/heads\/)?gh-readonly-queue\/.+\/pr-(\d+)-[0-9a-f]+$/.exec(branch ?? '')?.[1];
}

export const onMergeGroup = handlerOf(
  z.object({
    repository: repositorySchema,
    merge_group: z.object({ head_sha: shaSchema, head_ref: z.string().max(1000) }),
  }),
  ({ repository, merge_group }, context) => {
    const number = queuedPullOf(merge_group.head_ref);
    if (!number) throw new InputError("The merge group's branch names no pull request.");
    return context.enqueue('pull', `${repository.full_name}#${number}`, {
      cause: 'merge-group',
      sha: merge_group.head_sha,
    });
  },
);
