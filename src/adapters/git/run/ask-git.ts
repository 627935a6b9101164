import { simpleGit } from 'simple-git';
import { messageOf } from '../../../domain/errors.ts';
import { GitError, gitNotInstalled } from './git-error.ts';
import type { GitPlace } from './spawn-git.ts';

/**
 * A command's output as text. simple-git waits 50 ms after one that prints nothing, and keeps a promise for ever after
 * each. So silent commands, and those that the service runs for every push, use `runGit`.
 */
export async function readGit(place: GitPlace, args: string[], input?: string): Promise<string> {
  let status = 0;
  let stderr = '';
  try {
    const git = simpleGit({
      baseDir: place.gitDir,
      allowEnvironment: Object.keys(place.env),
      allowConfig: Object.entries(place.env).flatMap(([name, key]) =>
        name.startsWith('GIT_CONFIG_KEY_') ? [key] : [],
      ),
      // By default it may return 50 ms after the exit, before a busy machine has delivered all output.
      completion: { onClose: true, onExit: false },
      input: () => input,
      errors(error, result) {
        status = result.exitCode;
        stderr = Buffer.concat(result.stdErr).toString();
        return error;
      },
    });
    const answer = await git.env(place.env).raw(args);
    if (status === 0) return answer.replace(/\n$/, '');
  } catch (error) {
    stderr ||= messageOf(error);
  }
  throw stderr.includes('spawn git ENOENT') ? gitNotInstalled() : new GitError(args[0] ?? '', stderr, status);
}

/** Asks about refs, settings or history. Null is git's silent "no", such as no merge base or no such ref. */
export function askGit(place: GitPlace, args: string[]): Promise<string | null> {
  return readGit(place, args).catch((error: unknown) => {
    if (error instanceof GitError && error.status === 1) return null;
    throw error;
  });
}
