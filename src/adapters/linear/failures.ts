import { type FailureKind, ServiceError } from '../../domain/errors.ts';
import { oneLine } from '../../tickets/formats/lines.ts';
import { at, listIn, textIn } from '../../tickets/json.ts';
import type { JsonReply } from '../tracker-support/request.ts';

export const LINEAR = { source: 'linear', label: 'Linear' };

const CAUSES = {
  unauthorized: 'Linear does not accept the credentials. Renew LINEAR_API_KEY, or check LINEAR_CLIENT_SECRET.',
  forbidden: 'Linear forbids it. Give the key the Read permission, and access to the team.',
  'not-found': 'it does not exist in Linear, or the account may not see it. Check the key and access to its team.',
  'bad-reply': 'the reply is not what Linear sends. Check any proxy in between.',
};

export function linearFailure(kind: keyof typeof CAUSES & FailureKind, doing: string): ServiceError {
  return new ServiceError(LINEAR.source, kind, `Could not ${doing}: ${CAUSES[kind]}`);
}

/** Linear limits both requests and their complexity, and gives each limit's reset in milliseconds. */
function secondsToWait(headers: Headers): number | null {
  const resets = ['requests', 'complexity'].map((limit) => ({
    left: Number(headers.get(`x-ratelimit-${limit}-remaining`) ?? Number.NaN),
    at: Number(headers.get(`x-ratelimit-${limit}-reset`)),
  }));
  const reset = (resets.find(({ left }) => left === 0) ?? resets[1])?.at;
  return reset ? Math.max(1, Math.ceil((reset - Date.now()) / 1000)) : null;
}

/** The failure that a reply holds, if any. An error can come with status 200, and a rate limit comes with 400. */
export function failureIn({ status, headers, json }: JsonReply, doing: string): ServiceError | null {
  const [error] = listIn(at(json, 'errors'));
  if (!error && status === 200) return null;
  const code = at(error, 'extensions', 'code');
  const message = oneLine(textIn(at(error, 'message')));
  const failed = (kind: FailureKind, cause: string, wait: number | null = null): ServiceError =>
    new ServiceError(LINEAR.source, kind, `Could not ${doing}: ${cause}`, wait);
  if (code === 'RATELIMITED' || status === 429)
    return failed('rate-limited', "Linear's rate limit is reached. Try again later.", secondsToWait(headers));
  if (code === 'AUTHENTICATION_ERROR' || status === 401) return linearFailure('unauthorized', doing);
  // It has no code of its own.
  if (message.startsWith('Entity not found')) return linearFailure('not-found', doing);
  if (code === 'FORBIDDEN') return linearFailure('forbidden', doing);
  if (code === 'INTERNAL_SERVER_ERROR') return failed('unavailable', 'Linear had an error. Try again later.');
  if (!message) return linearFailure('bad-reply', doing);
  return failed('bad-reply', `Linear refused the request (${message.slice(0, 200)}).`);
}
