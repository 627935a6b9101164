import type { TrackerWebhook } from '../../domain/tracker.ts';
import { at, listIn, textIn } from '../../tickets/json.ts';
import { jsonIn } from '../tracker-support/request.ts';
import { hmacOf, isSameSecret } from '../tracker-support/secrets.ts';

export const LINEAR_WEBHOOK_SECRET = 'LINEAR_WEBHOOK_SECRET';

const OLDEST_MS = 60_000;

/** Only the keys that `isOurs` accepts become jobs, since another team's key could pass for one of Jira's. */
export function linearWebhook(isOurs: (key: string) => boolean): TrackerWebhook {
  return {
    secretVariable: LINEAR_WEBHOOK_SECRET,
    deliveryHeader: 'linear-delivery',
    isAuthentic({ headers, body }, secret) {
      if (!isSameSecret(headers['linear-signature'], hmacOf(body, secret))) return false;
      // The time in the body is signed, and the one in the header is not.
      return Math.abs(Date.now() - Number(at(jsonIn(body.toString()), 'webhookTimestamp'))) <= OLDEST_MS;
    },
    keysIn(body) {
      if (at(body, 'type') !== 'Issue') return [];
      const key = textIn(at(body, 'data', 'identifier'));
      if (!key) return null;
      return isOurs(key)
        ? [key]
        : listIn(at(body, 'data', 'previousIdentifiers'))
            .map(textIn)
            .filter(isOurs);
    },
  };
}
