import { carryOut, type Scene } from '../../analysis/policy/carry-out.ts';
import type { Overrides } from '../../domain/overrides.ts';
import { sentence } from '../../report/markdown-text.ts';
import { isOutage, type NewCommands, type PullFacts } from '../facts.ts';
import { markedComments } from '../markers/pull-thread.ts';
import type { PlannedJob, PlannedReply } from '../plan.ts';
import { scopeOf } from './scope.ts';

/** By comment id, the seconds that its author's rate limit makes it wait. */
export type CommandWaits = ReadonlyMap<number, number>;

/** While a tracker is down, only the commands that name no criterion can be carried out. */
export function canCarryOut({ allowed, commands }: NewCommands, { linked }: PullFacts): boolean {
  const needsTickets = commands.some(({ verb }) => verb !== 'pass' && verb !== 'reverify');
  return allowed && !(needsTickets && linked.tickets.some(isOutage));
}

function sceneOf({ pull, enforce, memory, checks, linked: { tickets } }: PullFacts): Scene {
  const inOrder = (times: string[]): string[] => times.sort((a, b) => Date.parse(a) - Date.parse(b));
  return {
    ...scopeOf(tickets),
    author: pull.author,
    enforce,
    headSha: pull.headSha,
    headSeenAt: inOrder([memory.head.seenAt, ...checks.map((check) => check.startedAt)])[0] ?? memory.head.seenAt,
    editedAt: inOrder(tickets.flatMap(({ ticket }) => ticket?.textEditedAt ?? [])).at(-1) ?? null,
  };
}

/** Carries out the new commands. Doing so twice, as after a crash, changes nothing. */
export function decideCommands(
  facts: PullFacts,
  waits: CommandWaits,
): { ledger: Overrides; replies: PlannedReply[]; jobs: PlannedJob[] } {
  const { key, installation, memory } = facts;
  const scene = sceneOf(facts);
  const replies: PlannedReply[] = [];
  const jobs: PlannedJob[] = [];
  let ledger: Overrides = { ...memory.ledger, deferred: [] };
  for (const comment of facts.newCommands) {
    const { id, author, createdAt } = comment;
    ledger = { ...ledger, heard: Math.max(ledger.heard, id) };
    if (!comment.allowed) continue;
    const reply = { comment: id, body: null, listed: markedComments(facts.comments, `reply-${id}`) };
    const delaySeconds = waits.get(id);
    if (delaySeconds || !canCarryOut(comment, facts)) {
      ledger.deferred = [...ledger.deferred, id];
      if (delaySeconds)
        jobs.push({ kind: 'pull', subject: key, note: { cause: 'follow-up', installation }, delaySeconds });
      if (!memory.ledger.deferred.includes(id)) replies.push({ ...reply, reaction: 'eyes' });
      continue;
    }
    let refusal: string | undefined;
    for (const command of comment.commands) {
      const carried = carryOut(ledger, command, { comment: id, by: author, at: createdAt }, scene);
      if ('refusal' in carried) refusal ??= carried.refusal;
      else ledger = { ...carried.ledger, asked: ledger.asked + 1 };
    }
    replies.push(refusal ? { ...reply, reaction: 'confused', body: sentence(refusal) } : { ...reply, reaction: '+1' });
  }
  return { ledger, replies, jobs };
}
