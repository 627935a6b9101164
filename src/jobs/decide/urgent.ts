import { asSeen, mergeSeen } from '../../analysis/policy/criteria-changes.ts';
import { hasTightened } from '../../analysis/policy/privacy.ts';
import { isOutage, keysOf, type PullFacts } from '../facts.ts';
import { quotingComments } from '../markers/pull-thread.ts';
import type { Plan } from '../plan.ts';
import { type CommandWaits, decideCommands } from './commands.ts';

export interface UrgentPlan {
  plan: Plan;
  /** As they are once the plan has been carried out. */
  facts: PullFacts;
}

/** Where visibility has tightened, our comment is deleted, edit history and all, and our checks are blanked. */
export function decideWithdrawal(facts: PullFacts): UrgentPlan {
  const { pull, memory, linked, enforce } = facts;
  const hidden = linked.tickets.filter((one) => one.withheldBy || (one.failure && !isOutage(one))).flatMap(keysOf);
  if (!hasTightened(memory.quoted, pull.repository, [...hidden, ...facts.hiddenTickets])) return { plan: {}, facts };
  const checks = [...new Set([...memory.checks, ...facts.checks.map(({ id }) => id)])];
  const comments = quotingComments(facts.comments);
  const after: PullFacts = {
    ...facts,
    comments: facts.comments.filter(({ id }) => !comments.includes(id)),
    checks: [],
    said: null,
    memory: { ...memory, checks: [], quoted: { tickets: [], inPrivate: false } },
  };
  return { plan: { withdrawal: { checks, comments, enforce }, memory: after.memory }, facts: after };
}

/** What must not wait for the analysis, which is slow and may fail: commands, and withdrawing private text. */
export function decideUrgent(read: PullFacts, waits: CommandWaits): UrgentPlan {
  const { ledger: heard, replies, jobs } = decideCommands(read, waits);
  const readable = read.linked.tickets.filter(({ ticket }) => ticket);
  const ledger = {
    ...heard,
    linked: [...new Set([...heard.linked, ...readable.map(({ key }) => key)])],
    seen: mergeSeen(heard.seen ?? [], ...readable.map(({ key, criteria }) => asSeen(key, criteria))),
  };
  const quiet = read.memory.quiet && heard.asked === read.memory.ledger.asked;
  const { plan, facts } = decideWithdrawal({ ...read, memory: { ...read.memory, ledger, quiet } });
  return { plan: { ...plan, mode: read.rules.modeToStore, replies, jobs, memory: facts.memory }, facts };
}
