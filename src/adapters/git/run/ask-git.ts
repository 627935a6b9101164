import { simpleGit } from 'simple-git';
import { messageOf } from '../../../domain/errors.ts';
import { GitError, gitNotInstalled } from './git-error.ts';
import type { GitPlace } from './spawn-git.ts';

/** Asks about refs, settings or history. Null is git's silent "no", such as no merge base or no such ref. */
export async function askGit(place: GitPlace, args: string[]): Promise<string | null> {
  let status = 0;
  let stderr = '';
  const git = simpleGit({
    baseDir: place.gitDir,
    allowEnvironment: Object.keys(place.env),
    allowConfig: ['core.fsmonitor'],
    // By default it may return 50 ms after the exit, before a busy machine has delivered all output.
    completion: { onClose: true, onExit: false },
    errors(error, result) {
      status = result.exitCode;
      stderr = Buffer.concat(result.stdErr).toString();
      return error;
    },
  }).env(place.env);
  try {
    const answer = await git.raw(args);
    if (status === 0) return answer.replace(/\n$/, '');
  } catch (error) {
    stderr ||= messageOf(error);
  }
  if (status === 1) return null;
  throw stderr.includes('spawn git ENOENT') ? gitNotInstalled() : new GitError(args[0] ?? '', stderr);
}
