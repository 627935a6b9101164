import type { Services } from '../services.ts';
import { announce } from './announce.ts';
import { readSkipping } from './decide.ts';
import type { PullView } from './read-pull.ts';
import { leaveHead } from './shared-head.ts';
import { evaluate, survey } from './survey.ts';
import { withdrawIfTightened } from './withdraw.ts';

/** Records where a closed pull request left its tickets. It gets no more reports. */
export async function closePull(services: Services, read: PullView): Promise<void> {
  const { state } = services;
  const found = await survey(services, read);
  const { tickets } = found.linked;
  const view =
    (await withdrawIfTightened(
      services,
      read,
      tickets,
      found.checks.map(({ id }) => id),
    )) ?? read;
  const { key, pull, memory } = view;
  await leaveHead(services, view, pull.headSha);

  const ticketKeys = [
    ...new Set([...memory.ledger.linked, ...Object.keys(memory.announced), ...tickets.map((linked) => linked.key)]),
  ];
  const standings = (await Promise.all(ticketKeys.map((ticketKey) => state.standings.list(ticketKey)))).flat();
  // What merged is judged once: a criterion edited afterwards gets no credit from it.
  const settled =
    memory.checkedSha === null && standings.some((standing) => standing.key === key && standing.state === 'merged');
  let { announced } = memory;
  if (!settled) {
    const counts = pull.state === 'merged' && !(await readSkipping(view)).outcome;
    announced = await announce(
      services,
      view,
      ticketKeys,
      counts ? await evaluate(services, view, found, false) : undefined,
    );
  }
  await state.pulls.set({ ...memory, announced, checkedSha: null }, key);
}
