import type { Probot } from 'probot';
import { InputError } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import { parseObject, readBody, storedInTime } from './delivery.ts';
import { Refusal, type Route } from './reply.ts';

type Event = Parameters<Probot['receive']>[0];

/** In place of Probot's own middleware, which has no size limit and answers 202 for an event not yet stored. */
export function githubRoute(probot: Probot, log: Log): Route {
  return async (request) => {
    const { 'x-github-event': name, 'x-github-delivery': id, 'x-hub-signature-256': signature } = request.headers;
    if (typeof signature !== 'string' || !signature)
      throw new Refusal(401, "The delivery is unsigned. Set the app's webhook secret.");
    if (typeof name !== 'string' || typeof id !== 'string')
      throw new Refusal(400, 'X-GitHub-Event or X-GitHub-Delivery is missing.');
    const body = (await readBody(request)).toString();
    if (!(await probot.webhooks.verify(body, signature).catch(() => false))) {
      throw new Refusal(401, "The signature is wrong. WEBHOOK_SECRET must be the app's webhook secret.");
    }
    const payload = parseObject(body);
    try {
      await storedInTime(probot.receive({ id, name, payload } as Event));
    } catch (error) {
      const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
      throw cause instanceof InputError ? new Refusal(400, cause.message) : cause;
    }
    log.debug({ delivery: id, event: name }, 'delivery accepted');
    return { status: 200, body: 'ok' };
  };
}
