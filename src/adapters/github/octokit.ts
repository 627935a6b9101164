// Loaded at the first request, since importing Probot takes longer than a whole local run.
import Bottleneck from 'bottleneck';
import { LRUCache } from 'lru-cache';
import { ProbotOctokit } from 'probot';
import { type CallerKind, explainFailure, findFailure, rateLimited } from './failures.ts';

export interface Endpoint {
  /** Such as `https://api.github.com` or `https://HOST/api/v3`. */
  apiUrl: string;
  /** The least time between two writes of one installation from this process. */
  writeIntervalSeconds: number;
  /** For each request. */
  timeoutSeconds?: number;
}

interface Caller {
  kind: CallerKind;
  /** Octokit's `auth` option. */
  auth: { appId?: number; installationId?: number; token?: string };
  forgetToken?(): void;
}

export interface Client {
  /** Not throttled: the plugin would pace a GraphQL query as a write, and its timers slow every request. */
  reader: ProbotOctokit;
  writer: ProbotOctokit;
}

export type SignIn = (caller: Caller) => Promise<Client>;

const API_VERSION = '2022-11-28';

const ignore = (): void => {};

export function createSignIn({ apiUrl, writeIntervalSeconds, timeoutSeconds = 30 }: Endpoint): SignIn {
  const pacing = {
    write: new Bottleneck.Group({ minTime: writeIntervalSeconds * 1000 }),
    notifications: new Bottleneck.Group(),
    // A job goes back to the queue instead, so that a wait of up to an hour blocks no worker.
    onRateLimit: () => false,
    onSecondaryRateLimit: () => false,
  };
  /** Callers that GitHub has told to wait. An entry expires when its wait is over. */
  const held = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });

  function createOctokit({ kind, auth, forgetToken }: Caller, throttled: boolean): ProbotOctokit {
    const id = String(auth.installationId ?? kind);

    async function send(url: string, init: RequestInit): Promise<Response> {
      if (held.has(id)) throw rateLimited(kind, Math.floor(held.getRemainingTTL(id) / 1000) + 1);
      // A link to the next page must not lead the token to another host.
      const { pathname, search } = new URL(url);
      return fetch(new URL(apiUrl).origin + pathname + search, {
        ...init,
        headers: { ...init.headers, 'x-github-api-version': API_VERSION },
        signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)),
      });
    }

    const octokit = new ProbotOctokit({
      auth,
      baseUrl: apiUrl,
      userAgent: 'pr-verification-agent',
      request: { fetch: send },
      log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
      throttle: { ...pacing, id, enabled: throttled },
      // The plugin would repeat a create that may have succeeded. The queue repeats the job, which reads first.
      retry: { enabled: false },
    });
    octokit.hook.wrap('request', async (request, options) => {
      const attempt = { kind, label: options.request?.label ?? labelOf(apiUrl, options.method, options.url) };
      try {
        const reply = await request(options);
        const failure = findFailure(attempt, reply);
        if (failure) throw failure;
        return reply;
      } catch (thrown) {
        const error = explainFailure(attempt, thrown);
        const wait = error.kind === 'rate-limited' && error.retryAfterSeconds;
        if (wait && !held.has(id)) held.set(id, true, { ttl: wait * 1000 });
        // A token keeps the permissions that it was issued with, so only a new one sees a grant.
        if (error.kind === 'forbidden' || (thrown as { status?: number }).status === 401) forgetToken?.();
        throw error;
      }
    });
    return octokit;
  }

  return async (caller) => ({ reader: createOctokit(caller, false), writer: createOctokit(caller, true) });
}

function labelOf(apiUrl: string, method: string, url: string): string {
  return `${method} ${url.replace(apiUrl, '').replace(/\?.*/, '')}`;
}
