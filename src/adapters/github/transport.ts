import { Octokit } from '@octokit/core';
import { messageOf } from '../../domain/errors.ts';
import { type Attempt, CHECK_HOST, failure, quote, type Reply, refusal } from './failures.ts';

export interface Request {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Already encoded. */
  path: string;
  query?: Record<string, string>;
  body?: object;
}

/** Sends a request once, and rejects with a ServiceError unless it succeeds. */
export type Transport = (request: Request, attempt: Attempt) => Promise<Reply>;

export const GRAPHQL_PATH = '/graphql';

export function createTransport(baseUrl: string, timeoutSeconds: number): Transport {
  const octokit = new Octokit({ userAgent: 'pr-verification-agent' });
  const root = baseUrl.replace(/\/$/, '');

  return async ({ method, path, query, body }, attempt) => {
    const { label, credential } = attempt;
    // Enterprise Server has GraphQL beside /api/v3, not under it.
    const url = (path === GRAPHQL_PATH ? root.replace(/\/v3$/, '') : root) + path;
    const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const unanswered = (cause: string) => {
      const why = signal.aborted ? `timed out after ${timeoutSeconds} s` : quote(cause, credential);
      return failure('unavailable', `GitHub did not answer ${label} (${why}). Try again later. ${CHECK_HOST}`);
    };

    let reply: Reply;
    try {
      reply = await octokit.request({
        method,
        url: query ? `${url}?${new URLSearchParams(query)}` : url,
        headers: credential.token === null ? {} : { authorization: `Bearer ${credential.token}` },
        request: { signal },
        ...(body && { data: body }),
      });
    } catch (error) {
      const { response } = error as { response?: Reply };
      if (!response) throw unanswered(messageOf(error));
      const refused = refusal(attempt, response);
      // A token keeps the permissions that it was issued with, so only a new one sees a grant.
      if (response.status === 401 || refused.kind === 'forbidden') credential.discard?.();
      throw refused;
    }
    // Octokit hands over what it could read of a body that broke off.
    const json = String(reply.headers['content-type']).includes('json');
    if (json && typeof reply.data === 'string' && reply.status !== 204) throw unanswered('the reply broke off');
    return reply;
  };
}
