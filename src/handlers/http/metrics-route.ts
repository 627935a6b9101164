import { hasBearerToken } from './bearer-token.ts';
import type { Reply, Route } from './reply.ts';

export interface MetricsAccess {
  token: string | undefined;
  /** The port also takes webhooks, so anyone can reach it. */
  isPublic: boolean;
}

export function metricsRoute(render: () => Promise<Reply>, { token, isPublic }: MetricsAccess): Route {
  return async (request) => {
    if (!token && isPublic) return { status: 403, body: 'This route is closed until PR_AGENT_METRICS_TOKEN is set.' };
    if (!token || hasBearerToken(request, token)) return render();
    const body = 'Send the header Authorization: Bearer <PR_AGENT_METRICS_TOKEN>.';
    return { status: 401, body, headers: { 'www-authenticate': 'Bearer' } };
  };
}
