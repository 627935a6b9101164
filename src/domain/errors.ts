/** The user's input or settings are wrong. The message is one line with the cause and the fix. Exit status 2. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

export type FailureKind = 'not-found' | 'forbidden' | 'unauthorized' | 'rate-limited' | 'unavailable' | 'bad-reply';

/** An outside service failed. The message is one line and holds no secret. Exit status 3. */
export class ServiceError extends Error {
  override readonly name: string = 'ServiceError';

  constructor(
    /** Such as `github`, `redis` or a tracker's name. */
    readonly service: string,
    readonly kind: FailureKind,
    message: string,
    readonly retryAfterSeconds: number | null = null,
  ) {
    super(message);
  }

  /** Whether asking again later may succeed without anyone changing anything. */
  get transient(): boolean {
    return this.kind === 'rate-limited' || this.kind === 'unavailable';
  }
}

export function failedWith(error: unknown, ...kinds: FailureKind[]): error is ServiceError {
  return error instanceof ServiceError && kinds.includes(error.kind);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
