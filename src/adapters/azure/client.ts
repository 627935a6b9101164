import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { type FailureKind, InputError, ServiceError } from '../../domain/errors.ts';
import type { TrackerSetup } from '../../domain/tracker.ts';
import { oneLine } from '../../tickets/formats/lines.ts';
import { at, textIn } from '../../tickets/json.ts';
import { type JsonReply, requestJson } from '../tracker-support/request.ts';
import { requireTokenShape } from '../tracker-support/secrets.ts';

export const AZURE = { source: 'azure', label: 'Azure Boards' };
export const AZURE_CREDENTIALS = 'AZURE_DEVOPS_URL and AZURE_DEVOPS_TOKEN';

// A longer pause is left to the queue, so that it holds no worker.
const LONGEST_PAUSE_SECONDS = 30;

export interface AzureClient {
  /** The organisation's or the collection's address. */
  url: string;
  /** `doing` completes "Could not …". */
  get<Data>(doing: string, path: string, schema: z.ZodType<Data>, query?: Record<string, string>): Promise<Data>;
}

function azureFailure(kind: FailureKind, doing: string, cause: string, wait: number | null = null): ServiceError {
  return new ServiceError(AZURE.source, kind, `Could not ${doing}: ${cause}`, wait);
}

function rateLimited(doing: string, wait: number | null): ServiceError {
  return azureFailure('rate-limited', doing, "Azure DevOps' rate limit is reached. Try again later.", wait);
}

function failureOf({ status, json }: JsonReply, doing: string): ServiceError {
  // Bad credentials may get a sign-in page, with status 203 or by a redirect.
  if (status === 401 || status === 203 || status === 302) {
    const fix = 'Renew AZURE_DEVOPS_TOKEN, for this organisation and with the scope Work Items (Read).';
    return azureFailure(
      'unauthorized',
      doing,
      `Azure DevOps does not accept the token, which may have expired. ${fix}`,
    );
  }
  const message = oneLine(textIn(at(json, 'message'))).slice(0, 200);
  if (!message)
    return azureFailure(
      'bad-reply',
      doing,
      `the reply (${status}) is not what Azure DevOps sends. Check AZURE_DEVOPS_URL.`,
    );
  if (status === 404)
    return azureFailure('not-found', doing, 'it does not exist in Azure Boards, or the account may not see it.');
  const kind = status === 403 ? 'forbidden' : 'bad-reply';
  return azureFailure(kind, doing, `Azure DevOps refused the request with ${status} (${message}).`);
}

/** People paste the address of a project, a board or a work item. */
function organisationOf(address: string): string {
  const { origin, hostname, pathname } = new URL(address);
  if (hostname.endsWith('.visualstudio.com')) return origin;
  if (hostname !== 'dev.azure.com') return origin + pathname.replace(/\/$/, '');
  const name = pathname.split('/')[1];
  if (name) return `${origin}/${name}`;
  throw new InputError('AZURE_DEVOPS_URL names no organisation. Write it like https://dev.azure.com/acme.');
}

/** Null where no credentials are set. */
export function connectAzureBoards({ variables, settings }: TrackerSetup): AzureClient | null {
  const address = variables.address('AZURE_DEVOPS_URL', 'https://dev.azure.com/acme');
  const token = variables.text('AZURE_DEVOPS_TOKEN');
  if (!address && !token) return null;
  if (!address || !token) throw new InputError(`Only one of ${AZURE_CREDENTIALS} is set. Set both.`);
  requireTokenShape(token, 'AZURE_DEVOPS_TOKEN');
  const url = organisationOf(address);
  const headers = {
    // A Microsoft Entra token is a JWT. A personal access token has no dots.
    authorization: token.includes('.') ? `Bearer ${token}` : `Basic ${btoa(`:${token}`)}`,
    accept: 'application/json',
    'x-tfs-fedauthredirect': 'Suppress',
  };
  let pausedUntil = 0;
  return {
    url,
    async get(doing, path, schema, query) {
      const pause = (pausedUntil - Date.now()) / 1000;
      if (pause > LONGEST_PAUSE_SECONDS) throw rateLimited(doing, Math.ceil(pause));
      if (pause > 0) await sleep(pause * 1000);
      const search = new URLSearchParams({ 'api-version': settings.azure.api_version, ...query });
      const reply = await requestJson(AZURE, doing, `${url}/${path}?${search}`, { headers });
      // This header can come with a good reply, and then holds back the next request.
      const wait = Number(reply.headers.get('retry-after')) || null;
      if (wait) pausedUntil = Date.now() + wait * 1000;
      if (reply.status === 429) throw rateLimited(doing, wait);
      const data = z.safeParse(schema, reply.json);
      if (reply.status === 200 && data.success) return data.data;
      throw failureOf(reply, doing);
    },
  };
}
