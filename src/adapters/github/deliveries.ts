import * as z from 'zod';
import type { AppApi } from '../../domain/forge.ts';
import type { Connection } from './connection.ts';
import { encodePath } from './paths.ts';
import { isBefore, time } from './schemas.ts';

const delivery = z.object({
  // Octokit reads an id past 2^53 as a BigInt.
  id: z.union([z.number(), z.bigint()]).transform(String),
  guid: z.string(),
  delivered_at: time,
  redelivery: z.boolean(),
  status_code: z.number(),
});

type Delivery = z.infer<typeof delivery>;

const WRONG_SECRET = 401;
// While the secret is still wrong, a few events are enough to find out when it has been put right.
const MOST_WHILE_REFUSED = 20;

const delivered = ({ status_code: status }: Delivery): boolean => status >= 200 && status < 300;

export function deliveriesApi(api: Connection): Pick<AppApi, 'failedDeliveries' | 'redeliver'> {
  return {
    async failedDeliveries(since) {
      const old = (attempt: Delivery) => isBefore(attempt.delivered_at, since);
      const newestFirst = await api.list('/app/hook/deliveries', z.array(delivery), {}, (seen) => seen.some(old));
      const recent = newestFirst.filter((attempt) => !old(attempt));
      const done = new Set(recent.filter(delivered).map(({ guid }) => guid));
      // Counting starts at an event's first attempt, or retrying an old event would keep it recent for ever.
      const failed = new Map<string, { id: string; guid: string; attempts: number }>();
      for (const { id, guid, redelivery, status_code: status } of recent.toReversed()) {
        const known = failed.get(guid);
        // A wrong secret says nothing about the event, so it uses up none of its attempts.
        if (known) known.attempts += status === WRONG_SECRET ? 0 : 1;
        else if (!redelivery && !done.has(guid)) failed.set(guid, { id, guid, attempts: 1 });
      }
      return [...failed.values()].slice(0, recent[0]?.status_code === WRONG_SECRET ? MOST_WHILE_REFUSED : undefined);
    },

    async redeliver(id) {
      await api.write('POST', `/app/hook/deliveries/${encodePath(id)}/attempts`, z.unknown());
    },
  };
}
