import * as z from 'zod';
import type { RepositoryInfo } from '../../domain/forge.ts';

/** In UTC and whole seconds whatever form it came in, so that times compare as text. */
export const time = z.iso
  .datetime({ offset: true })
  .transform((text) => `${new Date(text).toISOString().slice(0, 19)}Z`);

/** A user's login. GitHub shows a deleted account as `ghost`. */
export const login = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? 'ghost');

export const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');

export const sha = z.string().regex(/^[0-9a-f]{40,64}$/);

export const ACTIONS_SLUG = 'github-actions';

/** The app behind a check run or a suite. */
export const checkApp = z.object({ id: z.number(), slug: z.string().optional() }).nullable();

/** The id of what a write created or changed, which also proves that the reply is GitHub's. */
export const writtenId = z.object({ id: z.number() }).transform(({ id }) => id);

export const repositoryInfo = z
  .object({
    full_name: z.string(),
    html_url: z.string(),
    clone_url: z.string(),
    private: z.boolean(),
    default_branch: z.string(),
  })
  .transform(
    (repository): RepositoryInfo => ({
      name: repository.full_name,
      url: repository.html_url,
      cloneUrl: repository.clone_url,
      private: repository.private,
      defaultBranch: repository.default_branch,
    }),
  );

/** GitHub drops milliseconds, so a time in the same second as `moment` may be after it. */
export function isBefore(gitHubTime: string, moment: string): boolean {
  return Date.parse(gitHubTime) + 1000 <= Date.parse(moment);
}
