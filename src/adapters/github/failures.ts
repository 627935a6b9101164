import * as z from 'zod';
import { type FailureKind, messageOf, ServiceError } from '../../domain/errors.ts';

export type CallerKind = 'app' | 'installation' | 'token' | 'anonymous';

interface Attempt {
  kind: CallerKind;
  /** Such as `GET /repos/acme/shop`. */
  label: string;
}

interface Reply {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

const DEFAULT_WAIT_SECONDS = 60;
const QUOTE_LENGTH = 200;
export const CHECK_HOST = 'Check GHE_HOST, GHE_PROTOCOL and any proxy in between.';

const errorBody = z.object({
  message: z.string(),
  errors: z.array(z.union([z.string(), z.object({ message: z.string() }).transform((e) => e.message)])).catch([]),
});

const queryErrors = z.object({
  errors: z.array(
    z.object({ type: z.string().default(''), message: z.string(), path: z.array(z.unknown()).nullish() }),
  ),
});

const UNAUTHORIZED_ADVICE: Record<CallerKind, string> = {
  app: "Check that APP_ID and the private key belong to one app, and that this machine's clock is right.",
  installation: 'Try again, which gets a new installation token.',
  token: 'Set GITHUB_TOKEN to a token that has not expired.',
  anonymous: 'Set GITHUB_TOKEN.',
};

export function githubError(kind: FailureKind, message: string, retryAfterSeconds: number | null = null): ServiceError {
  return new ServiceError('github', kind, message, retryAfterSeconds);
}

export function rateLimited(kind: CallerKind, waitSeconds: number): ServiceError {
  const or = kind === 'anonymous' ? ', or set GITHUB_TOKEN' : '';
  return githubError(
    'rate-limited',
    `GitHub's rate limit is reached. Try again in ${waitSeconds} s${or}.`,
    waitSeconds,
  );
}

/** Turns whatever Octokit threw into one line with the cause and the fix. */
export function explainFailure(attempt: Attempt, error: unknown): ServiceError {
  if (error instanceof ServiceError) return error;
  const { response, cause } = error as { response?: Reply; cause?: Error };
  if (cause instanceof ServiceError) return cause;
  if (response) return explainRefusal(attempt, response);
  return unanswered(attempt, cause?.name === 'TimeoutError' ? 'it timed out' : quote(messageOf(error)));
}

/** The failures that come with a status of success. */
export function findFailure(attempt: Attempt, { status, headers, data }: Reply): ServiceError | null {
  if (status === 204) return null;
  if (typeof data === 'object') return findQueryFailure(attempt, { status, headers, data });
  // Octokit hands over what it could read of a body that broke off.
  if (String(headers['content-type']).includes('json')) return unanswered(attempt, 'the reply broke off');
  return githubError('bad-reply', `GitHub's reply to ${attempt.label} is a web page or text, not JSON. ${CHECK_HOST}`);
}

/** A list's node that we may not see comes as null, with an error of its own. Any other error fails the query. */
function findQueryFailure({ kind, label }: Attempt, { headers, data }: Reply): ServiceError | null {
  const error = queryErrors
    .safeParse(data)
    .data?.errors.find(({ type, path }) => !(path?.includes('nodes') && ['FORBIDDEN', 'NOT_FOUND'].includes(type)));
  if (!error) return null;
  const cause = `GitHub refused ${label} (${quote(error.message)}).`;
  if (error.type.startsWith('RATE_LIMIT')) return rateLimited(kind, statedWait(headers) ?? DEFAULT_WAIT_SECONDS);
  if (error.type === 'NOT_FOUND') return githubError('not-found', `${cause} ${findAdvice(kind)}`);
  if (error.type === 'FORBIDDEN' || error.type === 'INSUFFICIENT_SCOPES')
    return githubError('forbidden', `${cause} ${grantAdvice(kind, headers)}`);
  return githubError('unavailable', `${cause} Try again later.`);
}

function explainRefusal({ kind: caller, label }: Attempt, { status, headers, data }: Reply): ServiceError {
  // An installation asks for its token as the app.
  const kind = label.startsWith('POST /app/') ? 'app' : caller;
  const body = errorBody.safeParse(data).data;
  const said = body ? ` (${quote([body.message, ...body.errors].join(': '))})` : '';
  const cause = `GitHub answered ${status} to ${label}${said}.`;

  // A secondary limit may come with no header at all, and then only its words tell it from a missing permission.
  const wait = statedWait(headers);
  if (status === 429 || (status === 403 && (wait !== null || /rate limit|abuse detection/i.test(said))))
    return rateLimited(kind, wait ?? DEFAULT_WAIT_SECONDS);
  if (status >= 500 || status === 408)
    return githubError('unavailable', `${cause} Try again later.`, wholeNumber(headers['retry-after']));
  // Else a proxy's own 404 page would read as "no such file".
  if (!body) return githubError('bad-reply', `${cause} The reply is not from GitHub's API. ${CHECK_HOST}`);
  if (status === 401)
    return githubError(
      kind === 'installation' ? 'unavailable' : 'unauthorized',
      `${cause} ${UNAUTHORIZED_ADVICE[kind]}`,
    );
  if (status === 403 || status === 451) return githubError('forbidden', `${cause} ${grantAdvice(kind, headers)}`);
  if (status === 404 || status === 410) return githubError('not-found', `${cause} ${findAdvice(kind)}`);
  return githubError('bad-reply', `${cause} Check the values that it names; the same request will fail again.`);
}

function unanswered({ label }: Attempt, why: string): ServiceError {
  return githubError('unavailable', `GitHub did not answer ${label} (${why}). Try again later. ${CHECK_HOST}`);
}

/** Outside text as a short part of one line, without any token that was echoed. */
function quote(text: string): string {
  const clean = text.replace(/(gh[pousr]_|github_pat_|eyJ)[\w.-]+/g, '[token]');
  const line = clean.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH)}…` : line;
}

function statedWait(headers: Reply['headers']): number | null {
  const retryAfter = wholeNumber(headers['retry-after']);
  if (retryAfter !== null) return retryAfter;
  if (wholeNumber(headers['x-ratelimit-remaining']) !== 0) return null;
  const reset = wholeNumber(headers['x-ratelimit-reset']);
  if (reset === null) return DEFAULT_WAIT_SECONDS;
  // The reset is by GitHub's clock, which ours may not match.
  const now = Date.parse(String(headers.date)) || Date.now();
  return Math.max(1, Math.ceil(reset - now / 1000));
}

function wholeNumber(header: unknown): number | null {
  return /^\d+$/.test(String(header)) ? Number(header) : null;
}

function grantAdvice(kind: CallerKind, headers: Reply['headers']): string {
  if (kind === 'anonymous') return 'Set GITHUB_TOKEN.';
  if (kind === 'app') return "Check the app's installation in the account's settings.";
  const accepted = headers['x-accepted-github-permissions'];
  const needed = accepted ? `the permission ${quote(String(accepted))}` : 'access';
  return kind === 'token'
    ? `Give GITHUB_TOKEN ${needed}.`
    : `Give the app ${needed}, and accept that for the installation.`;
}

function findAdvice(kind: CallerKind): string {
  if (kind === 'anonymous') return 'Check that it exists, and set GITHUB_TOKEN if it is private.';
  return `Check that it exists and that ${kind === 'token' ? 'GITHUB_TOKEN can see it' : 'the app is installed there'}.`;
}
