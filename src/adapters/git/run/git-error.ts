import { InputError, ServiceError } from '../../../domain/errors.ts';

/** A git command failed. `stderr` is for telling causes apart, and is never shown whole. */
export class GitError extends ServiceError {
  readonly #stderr: string;

  constructor(
    command: string,
    stderr: string,
    readonly status?: number,
  ) {
    super('git', 'unavailable', `git ${command} failed: ${causeIn(stderr)}`);
    this.#stderr = stderr;
  }

  get stderr(): string {
    return this.#stderr;
  }
}

function causeIn(stderr: string): string {
  const lines = stderr.split(/[\r\n]/).filter((line) => line.trim());
  const line = lines.find((text) => text.startsWith('fatal: ')) ?? lines.at(-1) ?? 'it gave no reason';
  return line.replace(/^(fatal|error): /, '').slice(0, 300);
}

export function gitNotInstalled(): InputError {
  return new InputError('git was not found. Install git 2.32 or later, and put it on PATH.');
}
