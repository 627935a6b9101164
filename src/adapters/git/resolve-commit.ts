import { InputError } from '../../domain/errors.ts';
import type { Repository } from './repository.ts';
import { askGit } from './run/ask-git.ts';
import { GitError } from './run/git-error.ts';

/** The commit that a user's ref names. */
export async function commitOf(repository: Repository, ref: string): Promise<string> {
  const shown = JSON.stringify(ref);
  if (ref === '' || ref.startsWith('-') || /\p{Cc}/u.test(ref))
    throw new InputError(`${shown} is not a ref. Give a branch, a tag or a commit; none starts with a dash.`);
  const sha = await askGit(repository, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]).catch((error) => {
    // Such as @{upstream} where there is none.
    if (error instanceof GitError) return null;
    throw error;
  });
  if (sha && /^[0-9a-f]+$/.test(sha)) return sha;
  if (ref === 'HEAD') throw new InputError(`HEAD names no commit in ${repository.name}. Commit first, or use --head.`);
  throw new InputError(`${shown} names no commit in ${repository.name}. Check the spelling, or fetch it first.`);
}
