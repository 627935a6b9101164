import type { CommentThread, OwnComment } from '../../domain/comments.ts';
import { failedWith } from '../../domain/errors.ts';
import type { Ticket } from '../../domain/ticket.ts';
import type { TicketReport } from '../../domain/ticket-report.ts';
import { at, listIn } from '../../tickets/json.ts';
import { unexpected } from './failures.ts';
import type { JiraApi, Property } from './settings.ts';

const MARKER = 'pr-agent';

/** Cloud has account ids. Data Center has keys, which outlast a change of name. */
export function userId(user: unknown): unknown {
  return at(user, 'accountId') ?? at(user, 'key') ?? at(user, 'name');
}

function idOf(comment: unknown, doing: string): string {
  const id = String(at(comment, 'id'));
  if (!/^\d+$/.test(id)) throw unexpected(doing);
  return id;
}

async function allComments(api: JiraApi, key: string): Promise<unknown[]> {
  const all: unknown[] = [];
  for (;;) {
    const page = await api.comments(key, all.length);
    const [comments, total] = [at(page, 'comments'), at(page, 'total')];
    // A listing that stops short could hide our comment, and a second one would be written.
    if (!Array.isArray(comments) || typeof total !== 'number' || (comments.length === 0 && all.length < total))
      throw unexpected(`list the comments on ${key}`);
    all.push(...comments);
    if (all.length >= total) return all;
  }
}

export function threadOf(
  ticket: Ticket,
  connect: () => Promise<JiraApi>,
  myself: () => Promise<unknown>,
): CommentThread<TicketReport> {
  const { key } = ticket;
  const properties = (marker: string): Property[] => [
    { key: MARKER, value: { version: 1, marker } },
    // Without this, Service Management shows a comment to the customer.
    ...(ticket.serviceDesk ? [{ key: 'sd.public.comment', value: { internal: true } }] : []),
  ];
  return {
    async listOurs() {
      const [me, comments] = await Promise.all([myself(), connect().then((api) => allComments(api, key))]);
      const ours = comments.flatMap((comment): OwnComment[] => {
        const property = listIn(at(comment, 'properties')).find((one) => at(one, 'key') === MARKER);
        const marker = at(property, 'value', 'marker');
        const mine = typeof marker === 'string' && userId(at(comment, 'author')) === userId(me);
        return mine ? [{ id: idOf(comment, `list the comments on ${key}`), marker }] : [];
      });
      // Pages shift when someone comments meanwhile, and one comment must not pass for twins.
      return [...new Map(ours.map((one) => [one.id, one])).values()].sort((a, b) => Number(a.id) - Number(b.id));
    },
    async create(report, marker) {
      return idOf(await (await connect()).addComment(key, report, properties(marker)), `comment on ${key}`);
    },
    async update(id, report, marker) {
      await (await connect()).updateComment(key, id, report, properties(marker));
    },
    async remove(id) {
      try {
        await (await connect()).deleteComment(key, id);
      } catch (error) {
        if (!failedWith(error, 'not-found')) throw error;
      }
    },
  };
}
