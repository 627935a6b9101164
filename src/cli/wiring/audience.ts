import { ServiceError } from '../../domain/errors.ts';
import type { Forge, RepositoryInfo } from '../../domain/forge.ts';
import type { Audience } from '../../domain/tracker.ts';
import { appCredentialsOf } from '../config/credentials.ts';
import { variable } from '../config/environment.ts';
import type { Config } from '../config/load-config.ts';

export interface AudienceOptions {
  audience?: 'public' | 'private';
  format?: string;
}

/** The repository as GitHub knows it, or why GitHub could not be asked. */
export async function lookUpRepository(
  { env }: Config,
  github: Forge,
  name: string | null,
): Promise<RepositoryInfo | string> {
  if (!name) return 'The clone has no remote `origin` on GitHub.';
  if (!appCredentialsOf(env) && !variable(env, 'GITHUB_TOKEN')) return "Set `GITHUB_TOKEN`, or the app's credentials.";
  try {
    return await github.repository(name).info();
  } catch (error) {
    if (error instanceof ServiceError) return error.message;
    throw error;
  }
}

/** Text and JSON are for whoever runs the command, except in a workflow, whose log others read. */
export function isPublished({ env }: Config, { audience, format = 'text' }: AudienceOptions): boolean {
  return Boolean(audience || variable(env, 'GITHUB_ACTIONS')) || (format !== 'text' && format !== 'json');
}

/** A report's readers are taken to be the public, unless the user or GitHub says that they are not. */
export function audienceOf({ audience }: AudienceOptions, name: string, known: RepositoryInfo | string): Audience {
  const isPrivate = audience ? audience === 'private' : typeof known !== 'string' && known.private;
  // A repository may quote its own issues, which the public may not read if it is private.
  const isKnownPublic = typeof known !== 'string' && !known.private;
  return { name: isPrivate || isKnownPublic ? name : '', private: isPrivate };
}
