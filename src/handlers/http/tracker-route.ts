import type { Tracker, TrackerWebhook } from '../../domain/tracker.ts';
import type { Enqueue } from '../../domain/work.ts';
import { parseObject, readBody, storedInTime } from './delivery.ts';
import { Refusal, type Route } from './reply.ts';

function trackerRoute(webhook: TrackerWebhook, secret: string | undefined, enqueue: Enqueue): Route {
  return async (request) => {
    if (!secret) throw new Refusal(403, `This route is closed until ${webhook.secretVariable} is set.`);
    const { headers, url } = request;
    const body = await readBody(request);
    if (!webhook.isAuthentic({ headers, url, body }, secret))
      throw new Refusal(401, `The signature or secret is wrong. It must match ${webhook.secretVariable}.`);
    const keys = webhook.keysIn(parseObject(body.toString()));
    if (!keys) throw new Refusal(400, "The body names no ticket. Send the ticket's data in the tracker's own format.");
    const delivery = headers[webhook.deliveryHeader ?? '']?.toString().slice(0, 100);
    await storedInTime(Promise.all(keys.map((key) => enqueue('ticket', key, { cause: 'event', delivery }))));
    return { status: 200, body: keys.length ? 'ok' : 'ignored' };
  };
}

/** A route for each tracker that sends webhooks. */
export function trackerRoutes(
  trackers: readonly Tracker[],
  variable: (name: string) => string | undefined,
  enqueue: Enqueue,
): Record<string, Route> {
  const routes: Record<string, Route> = {};
  for (const { name, webhook } of trackers) {
    if (webhook)
      routes[`POST /api/${name}/webhooks`] = trackerRoute(webhook, variable(webhook.secretVariable), enqueue);
  }
  return routes;
}
