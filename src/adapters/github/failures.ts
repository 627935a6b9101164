import * as z from 'zod';
import { type FailureKind, ServiceError } from '../../domain/errors.ts';

export type Headers = Record<string, string | number | undefined>;

export interface Reply {
  status: number;
  headers: Headers;
  data: unknown;
}

export interface Credential {
  kind: 'app' | 'installation' | 'token' | 'anonymous';
  token: string | null;
  /** Keeps it from being used again. */
  discard?: () => void;
}

/** A request as messages tell of it. */
export interface Attempt {
  /** Such as `GET /repos/acme/shop`. */
  label: string;
  credential: Credential;
}

const DEFAULT_WAIT_SECONDS = 60;
const QUOTE_LENGTH = 200;
export const CHECK_HOST = 'Check GHE_HOST, GHE_PROTOCOL and any proxy in between.';

const errorBody = z.object({
  message: z.string(),
  errors: z.array(z.union([z.string(), z.object({ message: z.string() }).transform((e) => e.message)])).catch([]),
});

const UNAUTHORIZED: Record<Credential['kind'], [FailureKind, string]> = {
  app: [
    'unauthorized',
    "Check that APP_ID and the private key belong to one app, and that this machine's clock is right.",
  ],
  // The token was revoked, or is so new that GitHub has not spread it yet. Another try gets another.
  installation: ['unavailable', 'Try again, which gets a new installation token.'],
  token: ['unauthorized', 'Set GITHUB_TOKEN to a token that has not expired.'],
  anonymous: ['unauthorized', 'Set GITHUB_TOKEN.'],
};

export function failure(kind: FailureKind, message: string, retryAfterSeconds: number | null = null): ServiceError {
  return new ServiceError('github', kind, message, retryAfterSeconds);
}

/** Outside text as a short part of one line, without the token in case it was echoed. */
export function quote(text: string, { token }: Credential): string {
  const line = (token ? text.replaceAll(token, '[token]') : text).replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH)}…` : line;
}

export function refusal(attempt: Attempt, { status, headers, data }: Reply): ServiceError {
  const { label, credential } = attempt;
  const body = errorBody.safeParse(data).data;
  const said = body ? ` (${quote([body.message, ...body.errors].join(': '), credential)})` : '';
  const cause = `GitHub answered ${status} to ${label}${said}.`;

  // A secondary limit may come with no header at all, and then only its words tell it from a missing permission.
  const limited = statedWait(headers) !== null || /rate limit|abuse detection/i.test(said);
  if (status === 429 || (status === 403 && limited)) return rateLimited(attempt, headers);
  if (status >= 500 || status === 408) {
    return failure('unavailable', `${cause} Try again later.`, seconds(headers['retry-after']));
  }
  // Else a proxy's own 404 page would read as "no such file".
  if (!body) return failure('bad-reply', `${cause} The reply is not from GitHub's API. ${CHECK_HOST}`);
  if (status === 401) {
    const [kind, fix] = UNAUTHORIZED[credential.kind];
    return failure(kind, `${cause} ${fix}`);
  }
  if (status === 403 || status === 451) return failure('forbidden', `${cause} ${grantAdvice(credential, headers)}`);
  if (status === 404 || status === 410) return failure('not-found', `${cause} ${findAdvice(credential)}`);
  return failure('bad-reply', `${cause} Check the values that it names; the same request will fail again.`);
}

/** GraphQL reports its failures in a 200. */
export function queryRefusal(
  attempt: Attempt,
  error: { type?: string; message: string },
  headers: Headers,
): ServiceError {
  const { label, credential } = attempt;
  const cause = `GitHub refused ${label} (${quote(error.message, credential)}).`;
  switch (error.type) {
    case 'RATE_LIMIT':
    case 'RATE_LIMITED':
      return rateLimited(attempt, headers);
    case 'NOT_FOUND':
      return failure('not-found', `${cause} ${findAdvice(credential)}`);
    case 'FORBIDDEN':
    case 'INSUFFICIENT_SCOPES':
      return failure('forbidden', `${cause} ${grantAdvice(credential, headers)}`);
    default:
      return failure('unavailable', `${cause} Try again later.`);
  }
}

function rateLimited({ label, credential }: Attempt, headers: Headers): ServiceError {
  const wait = statedWait(headers) ?? DEFAULT_WAIT_SECONDS;
  const or = credential.kind === 'anonymous' ? ', or set GITHUB_TOKEN' : '';
  return failure('rate-limited', `GitHub's rate limit stopped ${label}. Try again in ${wait} s${or}.`, wait);
}

function statedWait(headers: Headers): number | null {
  const retryAfter = seconds(headers['retry-after']);
  if (retryAfter !== null) return retryAfter;
  if (seconds(headers['x-ratelimit-remaining']) !== 0) return null;
  const reset = seconds(headers['x-ratelimit-reset']);
  if (reset === null) return DEFAULT_WAIT_SECONDS;
  // The reset is by GitHub's clock, which ours may not match.
  const now = Date.parse(String(headers.date)) || Date.now();
  return Math.max(1, Math.ceil(reset - now / 1000));
}

function seconds(header: Headers[string]): number | null {
  return /^\d+$/.test(String(header)) ? Number(header) : null;
}

function grantAdvice(credential: Credential, headers: Headers): string {
  if (credential.kind === 'anonymous') return 'Set GITHUB_TOKEN.';
  if (credential.kind === 'app') return "Check the app's installation in the account's settings.";
  const accepted = headers['x-accepted-github-permissions'];
  const needed = accepted ? `the permission ${quote(String(accepted), credential)}` : 'access';
  return credential.kind === 'token'
    ? `Give GITHUB_TOKEN ${needed}.`
    : `Give the app ${needed}, and accept that for the installation.`;
}

function findAdvice({ kind }: Credential): string {
  if (kind === 'anonymous') return 'Check that it exists, and set GITHUB_TOKEN if it is private.';
  return `Check that it exists and that ${kind === 'token' ? 'GITHUB_TOKEN can see it' : 'the app is installed there'}.`;
}
