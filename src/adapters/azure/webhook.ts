import type { TrackerWebhook } from '../../domain/tracker.ts';
import { at, textIn } from '../../tickets/json.ts';
import { isSameSecret } from '../tracker-support/secrets.ts';
import { workItemKey } from './syntax.ts';

const EVENTS = ['workitem.created', 'workitem.updated', 'workitem.deleted', 'workitem.restored'];

function passwordIn(authorization: unknown): string {
  const pair = Buffer.from(/^Basic (\S+)$/i.exec(textIn(authorization))?.[1] ?? '', 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

/** Service hooks cannot be signed, so they carry the secret: as the password of any user, or in a header. */
export const azureWebhook: TrackerWebhook = {
  secretVariable: 'AZURE_DEVOPS_WEBHOOK_SECRET',
  isAuthentic: ({ headers }, secret) =>
    [passwordIn(headers.authorization), headers['x-pr-agent-secret']].some((given) => isSameSecret(given, secret)),
  keysIn(body) {
    const event = textIn(at(body, 'eventType'));
    if (!EVENTS.includes(event)) return event ? [] : null;
    // In an update, `id` numbers the update.
    const id = at(body, 'resource', event === 'workitem.updated' ? 'workItemId' : 'id');
    return typeof id === 'number' ? [workItemKey(id)] : null;
  },
};
