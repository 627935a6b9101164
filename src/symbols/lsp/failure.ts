import { ServiceError } from '../../domain/errors.ts';

/** `shared` is any failure of a server that held several files, since none of them can be blamed. */
export type Fault = 'start' | 'exited' | 'timeout' | 'bad-reply' | 'unsupported' | 'circuit-open' | 'closed' | 'shared';

export class ServerFailure extends ServiceError {
  constructor(
    readonly fault: Fault,
    server: string,
    what: string,
  ) {
    const kind = fault === 'bad-reply' || fault === 'unsupported' ? 'bad-reply' : 'unavailable';
    super('symbols', kind, `The language server ${server} ${what}.`);
  }
}
