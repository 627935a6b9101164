import { awaitsCi } from '../../analysis/policy/verdict-signals.ts';
import { scoreOf } from '../../analysis/score.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { type Standing, standingRowOf } from '../../domain/standing.ts';
import type { Verdict } from '../../domain/verdict.ts';
import type { State } from '../../state/state.ts';
import type { Services } from '../services.ts';
import { basisOf } from '../ticket/basis.ts';
import type { TicketInContext } from './other-pulls.ts';
import type { PullView } from './read-pull.ts';

function standingOf(
  { key, pull, installation, memory }: PullView,
  basis: string,
  verdicts: readonly Verdict[] | null,
): Standing {
  const { mergeCommitSha: sha, mergedAt: at } = pull;
  const merge = pull.state === 'merged' && sha && at ? { sha, at } : null;
  const stated = verdicts?.filter(({ origin }) => origin === 'stated') ?? [];
  const present = merge ? 'merged' : 'open';
  return {
    key,
    url: pull.url,
    state: verdicts ? present : 'gone',
    installation,
    private: pull.repository.private,
    quiet: memory.quiet,
    commitSha: pull.headSha,
    merge,
    basis,
    score: scoreOf(stated),
    rows: stated.map((verdict) => standingRowOf(verdict, merge !== null)),
  };
}

/** While CI runs, an open pull request stands where CI last left it. */
async function withLastCi(
  { standings }: State,
  view: PullView,
  ticketKey: string,
  verdicts: Verdict[],
): Promise<Verdict[]> {
  if (view.pull.state !== 'open' || !verdicts.some(awaitsCi)) return verdicts;
  const before = (await standings.list(ticketKey)).find(({ key }) => key === view.key)?.rows;
  return verdicts.map((verdict) => {
    const last = awaitsCi(verdict) && before?.find(({ id }) => id === verdict.id);
    return last ? { ...verdict, status: last.status } : verdict;
  });
}

/**
 * Enters the pull request in its tickets' index, strikes it from those in `left`, and queues each ticket
 * for which that is news. Returns what was announced, for the next run to compare with.
 */
export async function announce(
  { state, enqueue }: Services,
  view: PullView,
  left: readonly string[],
  present?: { tickets: readonly TicketInContext[]; record: VerificationRecord },
): Promise<Record<string, string>> {
  const standings = new Map(left.map((key) => [key, standingOf(view, '', null)]));
  for (const { key, ticket, others } of present?.tickets ?? []) {
    const verdicts = present?.record.verification_result.tickets.find((result) => result.key === key)?.criteria ?? [];
    standings.set(key, standingOf(view, basisOf(ticket, others), await withLastCi(state, view, key, verdicts)));
  }
  const announced: Record<string, string> = {};
  for (const [ticketKey, standing] of standings) {
    const gist = [standing.state, standing.basis, standing.quiet, standing.rows.map(({ id, status }) => [id, status])];
    announced[ticketKey] = shortHashOf(gist);
    await state.standings.put(standing, ticketKey);
    if (announced[ticketKey] === view.memory.announced[ticketKey]) continue;
    await enqueue('ticket', ticketKey, { cause: 'follow-up', installation: view.installation });
  }
  return announced;
}
