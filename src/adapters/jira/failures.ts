import { type FailureKind, ServiceError } from '../../domain/errors.ts';
import { oneLine } from '../../tickets/formats/lines.ts';
import { at, listIn } from '../../tickets/json.ts';
import { jsonIn } from '../tracker-support/request.ts';

export interface JiraReply {
  status: number;
  headers: Record<string, unknown>;
  text: string;
}

export const jiraFailure = (kind: FailureKind, message: string, wait: number | null = null): ServiceError =>
  new ServiceError('jira', kind, message, wait);

function secondsToWait({ headers }: JiraReply): number | null {
  const after = String(headers['retry-after'] ?? '');
  if (/^\d+$/.test(after)) return Number(after);
  const until = Date.parse(after || String(headers['x-ratelimit-reset'] ?? ''));
  return Number.isNaN(until) ? null : Math.max(1, Math.ceil((until - Date.now()) / 1000));
}

function reasonIn(json: unknown): string {
  const errors = at(json, 'errors');
  const reasons = [
    ...listIn(at(json, 'errorMessages')),
    ...Object.values(typeof errors === 'object' ? (errors ?? {}) : {}),
    at(json, 'message'),
  ];
  const reason = reasons.find((one) => typeof one === 'string');
  return reason ? ` (${oneLine(reason).slice(0, 200)})` : '';
}

/** Jira may serve a dead token as an anonymous visitor, even with status 200, and say so only in a header. */
function isSignedOut({ status, headers }: JiraReply): boolean {
  return (
    status === 401 ||
    /AUTHENTICATED_FAILED|AUTHENTICATION_DENIED/.test(String(headers['x-seraph-loginreason'])) ||
    headers['x-ausername'] === 'anonymous'
  );
}

/** The reply's JSON, or the error that says why there is none. `doing` completes "Could not …". */
export function jsonOf(reply: JiraReply, doing: string, cloud: boolean): unknown {
  const { status, text } = reply;
  const json = jsonIn(text);
  const cannot = `Could not ${doing}`;
  if (status === 429) {
    const wait = secondsToWait(reply);
    throw jiraFailure(
      'rate-limited',
      `${cannot}: Jira's rate limit is reached. Try again ${wait === null ? 'later' : `in ${wait} s`}.`,
      wait,
    );
  }
  if (status >= 500 || status === 408)
    throw jiraFailure('unavailable', `${cannot}: Jira answered ${status}. Try again later.`, secondsToWait(reply));
  if (isSignedOut(reply)) {
    if (/scope does not match/i.test(text))
      throw jiraFailure(
        'forbidden',
        `${cannot}: the token lacks a scope. Give it read:jira-work, write:jira-work and read:jira-user.`,
      );
    const check = cloud
      ? 'check JIRA_EMAIL, and set JIRA_API_URL if the token is scoped'
      : 'or set JIRA_EMAIL if this is Jira Cloud';
    throw jiraFailure(
      'unauthorized',
      `${cannot}: Jira does not accept the token, which may have expired. Renew JIRA_API_TOKEN, ${check}.`,
    );
  }
  if (status >= 300 && status < 400)
    throw jiraFailure(
      'bad-reply',
      `${cannot}: Jira redirects, perhaps to a login page. Set JIRA_SERVER_URL to the final address, and let /rest/api past single sign-on.`,
    );
  if (json === undefined && /^\s*</.test(text))
    throw jiraFailure(
      'bad-reply',
      `${cannot}: Jira sent a web page (${status}), perhaps a login page, in place of JSON. Check JIRA_SERVER_URL with its context path, and let /rest/api past single sign-on.`,
    );
  if (status === 403)
    throw jiraFailure(
      'forbidden',
      `${cannot}: Jira forbids it${reasonIn(json)}. Give the account Browse projects, Add comments, Edit own comments and Delete own comments.`,
    );
  if (status === 404)
    throw jiraFailure(
      'not-found',
      `${cannot}: it does not exist in Jira, or the account may not see it. Check the key and the account's permissions.`,
    );
  if (status >= 400)
    throw jiraFailure('bad-reply', `${cannot}: Jira refused the request with ${status}${reasonIn(json)}.`);
  if (json === undefined && status !== 204) throw unexpected(doing);
  return json;
}

export function unexpected(doing: string): ServiceError {
  return jiraFailure(
    'bad-reply',
    `Could not ${doing}: the reply is not what Jira sends. Check JIRA_SERVER_URL and any proxy in between.`,
  );
}
