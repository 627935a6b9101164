import { awaitsCi } from '../../analysis/policy/verdict-signals.ts';
import { scoreOf } from '../../analysis/score.ts';
import { shortHashOf } from '../../domain/hash.ts';
import { type PullProgress, progressRowOf } from '../../domain/pull-progress.ts';
import { parseSpecKey } from '../../domain/spec.ts';
import type { Verdict } from '../../domain/verdict.ts';
import type { PullFacts, Verified } from '../facts.ts';
import type { Plan, PlannedJob } from '../plan.ts';
import { hashOfTicketSeen } from '../ticket/ticket-seen.ts';

/** Without verdicts, the pull request has left the ticket. */
function progressOf(
  { key, pull, installation, memory }: PullFacts,
  ticketSeen: string,
  verdicts?: Verdict[],
): PullProgress {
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
    basis: ticketSeen,
    score: scoreOf(stated),
    rows: stated.map((verdict) => progressRowOf(verdict, merge !== null)),
  };
}

/** While CI runs, an open pull request stands where CI last left it. */
function withLastCi(verdict: Verdict, before: PullProgress | undefined): Verdict {
  const last = awaitsCi(verdict) && before?.rows.find(({ id }) => id === verdict.id);
  return last ? { ...verdict, status: last.status } : verdict;
}

/** The tickets that the pull request links or has ever linked. */
export function ticketsKnownTo({ memory, linked }: PullFacts): string[] {
  const read = linked.tickets.filter(({ ticket }) => ticket).map(({ key }) => key);
  return [...new Set([...memory.ledger.linked, ...Object.keys(memory.announced), ...read])];
}

/** Enters the pull request in its tickets' index, strikes it from the others, and queues those for which that is news. */
export function decideProgress(
  facts: PullFacts,
  verified: Verified | null,
): Required<Pick<Plan, 'progress' | 'jobs' | 'memory'>> {
  const { pull, memory, installation } = facts;
  const progress = new Map(ticketsKnownTo(facts).map((key) => [key, progressOf(facts, '')]));
  for (const { key, ticket, others, before } of verified?.tickets ?? []) {
    const rows = verified?.record.verification_result.tickets.find((result) => result.key === key)?.criteria ?? [];
    const verdicts = pull.state === 'open' ? rows.map((row) => withLastCi(row, before)) : rows;
    progress.set(key, progressOf(facts, hashOfTicketSeen(ticket, others), verdicts));
  }
  const announced: Record<string, string> = {};
  const jobs: PlannedJob[] = [];
  for (const [subject, { state, basis, quiet, rows }] of progress) {
    announced[subject] = shortHashOf([state, basis, quiet, rows.map(({ id, status }) => [id, status])]);
    // A spec has no comment to keep, and each pull request reads its own version of it.
    if (announced[subject] === memory.announced[subject] || parseSpecKey(subject)) continue;
    jobs.push({ kind: 'ticket', subject, note: { cause: 'follow-up', installation } });
  }
  return { progress: [...progress], jobs, memory: { ...memory, announced } };
}
