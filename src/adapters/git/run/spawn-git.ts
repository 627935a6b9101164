import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { ServiceError } from '../../../domain/errors.ts';
import { GitError, gitNotInstalled } from './git-error.ts';

export interface GitPlace {
  /** Where git runs. */
  gitDir: string;
  env: Record<string, string>;
}

interface SpawnOptions {
  input?: string | Buffer;
  /** Exit statuses that are no failure, besides 0. */
  accept?: number[];
  timeoutSeconds?: number;
}

const MAX_STDERR = 16_384;

/** Git's output as it comes. simple-git would hold all of it in memory, as text, and log the environment. */
export async function* streamGit(place: GitPlace, args: string[], options: SpawnOptions = {}): AsyncGenerator<Buffer> {
  const { input, accept = [], timeoutSeconds } = options;
  const command = args[0] ?? '';
  // With a time limit git leads a process group, so that its network helpers end with it.
  const grouped = timeoutSeconds !== undefined && process.platform !== 'win32';
  const child = spawn('git', args, { cwd: place.gitDir, env: place.env, detached: grouped, windowsHide: true });
  let stderr = '';
  let timedOut = false;
  let closed = false;
  const ended = new Promise<number | null | NodeJS.ErrnoException>((resolve) => {
    child.once('error', resolve).once('close', resolve);
  }).finally(() => {
    closed = true;
  });
  const stop = () => {
    if (closed || child.pid === undefined) return;
    try {
      process.kill(grouped ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  };
  const giveUp = () => {
    timedOut = true;
    stop();
  };
  const timer = timeoutSeconds === undefined ? undefined : setTimeout(giveUp, timeoutSeconds * 1000);
  try {
    child.stderr?.on('data', (chunk) => {
      stderr = (stderr + chunk).slice(-MAX_STDERR);
    });
    // If git stops reading, its exit status says why.
    child.stdin?.on('error', () => {}).end(input);
    if (child.pid !== undefined) yield* child.stdout;
    const status = await ended;
    if (timedOut) throw new ServiceError('git', 'unavailable', `git ${command} took more than ${timeoutSeconds} s.`);
    if (status instanceof Error)
      throw status.code === 'ENOENT' && existsSync(place.gitDir)
        ? gitNotInstalled()
        : new GitError(command, status.message);
    if (status === null || (status !== 0 && !accept.includes(status))) throw new GitError(command, stderr);
  } finally {
    clearTimeout(timer);
    stop();
  }
}

export async function runGit(place: GitPlace, args: string[], options: SpawnOptions = {}): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(place, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The fields of output that was asked for with `-z`. */
export function fieldsOf(output: Buffer | string): string[] {
  return output.toString().split('\0').slice(0, -1);
}
