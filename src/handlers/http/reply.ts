import type { IncomingMessage } from 'node:http';

export interface Reply {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

export type Route = (request: IncomingMessage) => Promise<Reply>;

/** Ends a request early with this status and sentence. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}
