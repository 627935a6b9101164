import { isAuthentic, readEvent } from '../../adapters/jira/webhook.ts';
import type { Enqueue } from '../../domain/work.ts';
import { parseObject, readBody, storedInTime } from './delivery.ts';
import { Refusal, type Route } from './reply.ts';

export function jiraRoute(secret: string | undefined, enqueue: Enqueue): Route {
  return async (request) => {
    if (!secret) throw new Refusal(403, 'This route is closed until JIRA_WEBHOOK_SECRET is set.');
    const body = await readBody(request);
    if (!isAuthentic({ headers: request.headers, url: request.url ?? '', body }, secret)) {
      throw new Refusal(401, 'The signature or secret is wrong. It must match JIRA_WEBHOOK_SECRET.');
    }
    const event = readEvent(parseObject(body.toString()));
    if (event === 'malformed')
      throw new Refusal(400, "The body names no issue. Send the issue's data, in Jira's or Automation's format.");
    if (event === 'ignore') return { status: 200, body: 'ignored' };
    const delivery = request.headers['x-atlassian-webhook-identifier']?.toString().slice(0, 100);
    await storedInTime(enqueue('ticket', event.key, { cause: 'event', delivery }));
    return { status: 200, body: 'ok' };
  };
}
