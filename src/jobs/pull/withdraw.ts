import { hasTightened } from '../../analysis/policy/privacy.ts';
import { blankChecks } from '../publish/ensure-check.ts';
import { markedComments } from '../publish/pull-thread.ts';
import type { Services } from '../services.ts';
import { isOutage, type LinkedTicket, mayQuote } from './linked-tickets.ts';
import type { PullView } from './read-pull.ts';
import { keysOf } from './scope.ts';

/** For each ticket whose words this repository's readers may not see, the setting that would allow it. */
export function withheldOf(tickets: readonly LinkedTicket[]): Map<string, string> {
  return new Map(tickets.flatMap(({ key, withheldBy }) => (withheldBy ? [[key, withheldBy] as const] : [])));
}

/**
 * Where visibility has tightened, deletes our comment, edit history and all, and blanks our checks.
 * Returns the view as it is afterwards, or null if there was nothing to withdraw.
 */
export async function withdrawIfTightened(
  services: Services,
  view: PullView,
  tickets: readonly LinkedTicket[],
  headChecks: readonly number[],
): Promise<PullView | null> {
  const { api, pull, memory } = view;
  const withheld = withheldOf(tickets);
  const hidden = tickets
    .filter((linked) => withheld.has(linked.key) || (linked.failure && !isOutage(linked)))
    .flatMap(keysOf);
  const reader = {
    repository: pull.repository.name,
    private: pull.repository.private,
    installation: view.installation,
  };
  for (const key of memory.quoted.tickets.filter((quoted) => !tickets.flatMap(keysOf).includes(quoted))) {
    if (!(await mayQuote(services, key, reader))) hidden.push(key);
  }
  if (!hasTightened(memory.quoted, pull.repository, hidden)) return null;
  await blankChecks(api, [...new Set([...memory.checks, ...headChecks])], view.enforce);
  const ours = markedComments(view.comments, 'report').map(({ id }) => Number(id));
  for (const id of ours) await api.deleteComment(id);
  services.log.info({ pr: view.key }, 'withdrew a report whose ticket is no longer for every reader');
  return {
    ...view,
    comments: view.comments.filter(({ id }) => !ours.includes(id)),
    said: null,
    memory: { ...memory, checks: [], quoted: { tickets: [], inPrivate: false } },
  };
}
