import { hasBearerToken } from './bearer-token.ts';
import type { Routes } from './listen.ts';
import type { Reply } from './reply.ts';

export interface Probes {
  /** Rejects while the process cannot store anything. */
  checkStorage(): Promise<unknown>;
  metrics: { contentType: string; render(): Promise<string> };
  metricsToken: string | undefined;
  /** The port also takes webhooks, so anyone can reach it. */
  isPublic: boolean;
}

export function probeRoutes({ checkStorage, metrics, metricsToken, isPublic }: Probes): Routes {
  return {
    'GET /healthz': async () => ({ status: 200, body: 'ok' }),
    'GET /readyz': () => checkStorage().then(() => ({ status: 200, body: 'ready' })),
    async 'GET /metrics'(request): Promise<Reply> {
      if (!metricsToken && isPublic)
        return { status: 403, body: 'This route is closed until PR_AGENT_METRICS_TOKEN is set.' };
      if (metricsToken && !hasBearerToken(request, metricsToken)) {
        const body = 'Send the header Authorization: Bearer <PR_AGENT_METRICS_TOKEN>.';
        return { status: 401, body, headers: { 'www-authenticate': 'Bearer' } };
      }
      return { status: 200, body: await metrics.render(), headers: { 'content-type': metrics.contentType } };
    },
  };
}
