import { ServiceError } from '../../domain/errors.ts';
import { at } from '../../tickets/json.ts';

// Azure DevOps may hold a request back for 30 s before it answers.
const TIMEOUT_SECONDS = 45;

export interface JsonReply {
  status: number;
  headers: Headers;
  /** Undefined where the body is not JSON, such as a sign-in page. */
  json: unknown;
}

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * One request to a tracker, which is never retried or redirected. Rejects only where the service is down.
 * `doing` completes "Could not …".
 */
export async function requestJson(
  { source, label }: { source: string; label: string },
  doing: string,
  url: string,
  init: RequestInit,
): Promise<JsonReply> {
  const down = (cause: string): ServiceError =>
    new ServiceError(source, 'unavailable', `Could not ${doing}: ${label} at ${new URL(url).host} ${cause}.`);
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  let reply: JsonReply;
  try {
    const response = await fetch(url, { ...init, redirect: 'manual', signal });
    reply = { status: response.status, headers: response.headers, json: jsonIn(await response.text()) };
  } catch (error) {
    if (signal.aborted) throw down(`did not answer within ${TIMEOUT_SECONDS} s`);
    throw down(`cannot be reached (${at(error, 'cause', 'code') ?? 'no reply'}). Check the address and the network`);
  }
  if (reply.status >= 500 || reply.status === 408) throw down(`answered ${reply.status}. Try again later`);
  return reply;
}
