import { carryOut, type Scene } from '../../analysis/policy/carry-out.ts';
import { type Command, parseCommands } from '../../analysis/policy/commands.ts';
import { failedWith } from '../../domain/errors.ts';
import type { OwnCheck } from '../../domain/forge.ts';
import type { Overrides } from '../../domain/overrides.ts';
import { HOUR_SECONDS } from '../../domain/time.ts';
import { type CommandComment, notesOf, type Task } from '../../domain/work.ts';
import { sentence } from '../../report/markdown-text.ts';
import { FORMAT_VERSION } from '../../state/format.ts';
import { ensureComment } from '../publish/ensure-comment.ts';
import { markedComments, pullThread } from '../publish/pull-thread.ts';
import type { Services } from '../services.ts';
import { isOutage, type LinkedTicket } from './linked-tickets.ts';
import type { PullView } from './read-pull.ts';
import { scopeOf } from './scope.ts';

export interface Hearing {
  tickets: readonly LinkedTicket[];
  /** Our check runs on the head. */
  checks: readonly OwnCheck[];
  /** Whether to react and reply. */
  answer: boolean;
}

/** An edited comment is passed over, since anyone with write permission can edit anyone's. */
function unheard({ comments, memory: { ledger } }: PullView, task: Task): (CommandComment & { commands: Command[] })[] {
  const listed = comments.filter((comment) => !comment.byBot && !comment.edited);
  const delivered = notesOf(task, 'command').map((note) => note.comment);
  return [...new Map([...listed, ...delivered].map((comment) => [comment.id, comment])).values()]
    .filter(({ id }) => id > ledger.heard || ledger.deferred.includes(id))
    .map((comment) => ({ ...comment, commands: parseCommands(comment.body) }))
    .filter(({ commands }) => commands.length > 0)
    .sort((a, b) => a.id - b.id);
}

function sceneOf({ pull, enforce, memory }: PullView, { tickets, checks }: Hearing): Scene {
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

/** Old commands are read again only after a loss of state, and do not count a second time. */
async function secondsToWait({ limits, settings }: Services, { author, createdAt }: CommandComment): Promise<number> {
  if (!limits || Date.now() - Date.parse(createdAt) > HOUR_SECONDS * 1000) return 0;
  return limits.take([
    { key: `user:${author.toLowerCase()}`, limit: settings.rate_limits.per_user, periodSeconds: HOUR_SECONDS },
  ]);
}

async function respond(
  { api, pull, comments }: PullView,
  id: number,
  reaction: 'eyes' | '+1',
  refusal?: string,
): Promise<void> {
  try {
    await api.react(id, refusal ? 'confused' : reaction);
    if (!refusal) return;
    const replies = markedComments(comments, `reply-${id}`);
    const wanted = replies.length ? null : { body: sentence(refusal), marker: FORMAT_VERSION };
    await ensureComment(pullThread(api, pull.number, `reply-${id}`), replies, wanted);
  } catch (error) {
    if (!failedWith(error, 'not-found', 'forbidden')) throw error;
  }
}

/** Carries out the commands that the ledger does not have yet. Doing so twice, as after a crash, changes nothing. */
export async function hearCommands(
  services: Services,
  view: PullView,
  task: Task,
  hearing: Hearing,
): Promise<Overrides> {
  const comments = unheard(view, task);
  const scene = sceneOf(view, hearing);
  const writers = new Map<string, boolean>();
  let ledger: Overrides = { ...view.memory.ledger, deferred: [] };
  for (const comment of comments) {
    const { id, author, createdAt, commands } = comment;
    ledger = { ...ledger, heard: Math.max(ledger.heard, id) };
    if (!writers.has(author)) writers.set(author, await view.api.canWrite(author));
    if (!writers.get(author)) continue;
    const needsTickets = commands.some(({ verb }) => verb !== 'pass' && verb !== 'reverify');
    const wait = needsTickets && hearing.tickets.some(isOutage) ? null : await secondsToWait(services, comment);
    if (wait !== 0) {
      ledger.deferred = [...ledger.deferred, id];
      if (wait) await services.enqueue('pull', view.key, { cause: 'follow-up', installation: view.installation }, wait);
      if (hearing.answer && !view.memory.ledger.deferred.includes(id)) await respond(view, id, 'eyes');
      continue;
    }
    const refusals: string[] = [];
    for (const command of commands) {
      const carried = carryOut(ledger, command, { comment: id, by: author, at: createdAt }, scene);
      if ('refusal' in carried) refusals.push(carried.refusal);
      else ledger = { ...carried.ledger, asked: ledger.asked + 1 };
    }
    if (hearing.answer) await respond(view, id, '+1', refusals[0]);
  }
  return ledger;
}
