import * as z from 'zod';
import { RECENT_SECONDS, secondsAgo } from '../domain/time.ts';
import { handlerOf, numberSchema, repositorySchema } from './handler.ts';

const names = z
  .array(repositorySchema)
  .nullish()
  .transform((list) => (list ?? []).map(({ full_name }) => full_name));

const schema = z.object({
  installation: z.object({ id: numberSchema }),
  repositories: names,
  repositories_added: names,
  repositories_removed: names,
});

/** Pull requests that are already open get a check, so that requiring it blocks none of them, but no comment. */
export const onInstall = handlerOf(schema, async ({ repositories, repositories_added }, context) => {
  const cause = { cause: 'sweep', since: secondsAgo(RECENT_SECONDS), installedAt: secondsAgo(0) } as const;
  await Promise.all([...repositories, ...repositories_added].map((name) => context.enqueue('sweep', name, cause)));
});

export const onUninstall = handlerOf(schema, ({ installation, repositories, repositories_removed }, context) =>
  context.enqueue('forget', String(installation.id), {
    cause: 'removed',
    repositories: [...repositories, ...repositories_removed],
  }),
);
