import * as z from 'zod';
import { failedWith, InputError } from '../../domain/errors.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { at, textIn } from '../../tickets/json.ts';
import { requestJson } from '../tracker-support/request.ts';
import { requireTokenShape } from '../tracker-support/secrets.ts';
import { failureIn, LINEAR, linearFailure } from './failures.ts';

/** Runs one query, and checks its `data`. `doing` completes "Could not …". */
export type LinearClient = <Data>(
  doing: string,
  query: string,
  variables: object,
  schema: z.ZodType<Data>,
) => Promise<Data>;

export const LINEAR_CREDENTIALS = 'LINEAR_API_KEY, or LINEAR_CLIENT_ID and LINEAR_CLIENT_SECRET';

function clientFor(apiUrl: string, authorization: string): LinearClient {
  return async (doing, query, variables, schema) => {
    const reply = await requestJson(LINEAR, doing, `${apiUrl}/graphql`, {
      method: 'POST',
      headers: { authorization, 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
    });
    const failure = failureIn(reply, doing);
    if (failure) throw failure;
    const data = z.safeParse(schema, at(reply.json, 'data'));
    if (!data.success) throw linearFailure('bad-reply', doing);
    return data.data;
  };
}

/** An OAuth app's own token lasts 30 days and cannot be refreshed, so a new one is asked for when it is refused. */
function appClient(apiUrl: string, client_id: string, client_secret: string): LinearClient {
  async function signIn(): Promise<LinearClient> {
    const body = new URLSearchParams({ grant_type: 'client_credentials', scope: 'read', client_id, client_secret });
    const reply = await requestJson(LINEAR, 'sign in', `${apiUrl}/oauth/token`, { method: 'POST', body });
    const token = textIn(at(reply.json, 'access_token'));
    if (token) return clientFor(apiUrl, `Bearer ${token}`);
    throw (reply.status === 429 && failureIn(reply, 'sign in')) || linearFailure('unauthorized', 'sign in');
  }
  let signedIn: LinearClient | undefined;
  return async (...request) => {
    try {
      if (signedIn) return await signedIn(...request);
    } catch (error) {
      if (!failedWith(error, 'unauthorized')) throw error;
    }
    signedIn = await signIn();
    return signedIn(...request);
  };
}

/** Null where no credentials are set. */
export function connectLinear({ variables }: TrackerSetup): LinearClient | null {
  const apiUrl = variables.address('LINEAR_API_URL', 'https://api.linear.app') ?? 'https://api.linear.app';
  const [id, secret] = [variables.text('LINEAR_CLIENT_ID'), variables.text('LINEAR_CLIENT_SECRET')];
  if (id && secret) return appClient(apiUrl, id, secret);
  if (id || secret) throw new InputError('Only one of LINEAR_CLIENT_ID and LINEAR_CLIENT_SECRET is set. Set both.');
  const key = variables.text('LINEAR_API_KEY');
  if (!key) return null;
  requireTokenShape(key, 'LINEAR_API_KEY');
  // Linear refuses a personal key that has the word Bearer before it.
  return clientFor(apiUrl, key.startsWith('lin_oauth_') ? `Bearer ${key}` : key);
}
