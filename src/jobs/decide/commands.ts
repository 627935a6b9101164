import { carryOut, type Scene } from '../../analysis/policy/carry-out.ts';
import { isQuestion } from '../../analysis/policy/commands.ts';
import type { Overrides } from '../../domain/overrides.ts';
import type { TableContext } from '../../report/citations.ts';
import { renderExplanation } from '../../report/explanation.ts';
import { HELP } from '../../report/help.ts';
import { sentence } from '../../report/markdown-text.ts';
import { isOutage, type NewCommands, type PullFacts } from '../facts.ts';
import { markedComments } from '../markers/pull-thread.ts';
import type { PlannedExplanation, PlannedJob, PlannedReply } from '../plan.ts';
import { scopeOf } from './scope.ts';

/** By comment id, the seconds that its author's rate limit makes it wait. */
export type CommandWaits = ReadonlyMap<number, number>;

/** While a tracker is down or the change cannot be read, only the commands that name no criterion can be carried out. */
export function canCarryOut({ allowed, commands }: NewCommands, { linked, mergeBase }: PullFacts): boolean {
  const needsTickets = commands.some(({ verb }) => !['pass', 'reverify', 'help'].includes(verb));
  return allowed && !(needsTickets && (mergeBase === null || linked.tickets.some(isOutage)));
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
    // A run without state meets a question again, since asking one does not rewrite the marker.
    const isAnswered = comment.commands.every(isQuestion) && markedComments(facts.comments, `explain-${id}`).length > 0;
    if (!comment.allowed || isAnswered) continue;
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
      else ledger = { ...carried.ledger, asked: ledger.asked + (isQuestion(command) ? 0 : 1) };
    }
    const help = comment.commands.some(({ verb }) => verb === 'help') && HELP;
    const body = [refusal && sentence(refusal), help].filter(Boolean).join('\n\n') || null;
    replies.push({ ...reply, reaction: refusal ? 'confused' : '+1', body });
  }
  return { ledger, replies, jobs };
}

/** One reply to each comment that asked for an explanation. `context` holds the result as its readers may see it. */
export function decideExplanations({ memory, comments }: PullFacts, context: TableContext): PlannedExplanation[] {
  const asked = memory.ledger.toExplain ?? [];
  return [...new Set(asked.map(({ comment }) => comment))].map((comment) => {
    const ids = asked.flatMap((one) => (one.comment === comment ? one.criteria : []));
    return { comment, body: renderExplanation(context, ids), listed: markedComments(comments, `explain-${comment}`) };
  });
}
