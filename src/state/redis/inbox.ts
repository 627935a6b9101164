import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { Addition } from '../queue/group-commit.ts';
import { toMs } from '../timing.ts';
import { execute, QUEUE_PREFIX } from './connection.ts';

// BullMQ keeps only one job's data when it merges jobs, so each key's notes wait in a list beside it.
const inboxKey = (key: string): string => `${QUEUE_PREFIX}:inbox:${key}`;

/** While it lives, the key may not start: its batch window or a Retry-After has not ended. */
const holdKey = (key: string): string => `${QUEUE_PREFIX}:hold:${key}`;

/** The keys that failed their last attempt, by the time of their retry. */
export const FAILING = `${QUEUE_PREFIX}:failing`;

export interface InboxEntry {
  /** As stored. It is unique, so removing it twice takes nothing else along. */
  text: string;
  /** 0 for at once, so that the machines' clocks need not agree. */
  dueAt: number;
  note?: unknown;
}

export async function appendToInboxes(client: Redis, additions: readonly Addition[]): Promise<void> {
  const commands = client.pipeline();
  for (const { key, note, delaySeconds } of additions) {
    const dueAt = delaySeconds ? Date.now() + toMs(delaySeconds) : 0;
    commands.rpush(inboxKey(key), JSON.stringify({ id: randomUUID(), dueAt, note }));
  }
  await execute(commands.zrem(FAILING, ...additions.map(({ key }) => key)));
}

export async function readInbox(client: Redis, key: string): Promise<{ entries: InboxEntry[]; heldMs: number }> {
  const [texts, heldMs] = await execute<[string[], number]>(
    client.multi().lrange(inboxKey(key), 0, -1).pttl(holdKey(key)),
  );
  return { entries: texts.map((text) => ({ ...JSON.parse(text), text })), heldMs };
}

/** Removes the entries that a run dealt with, and holds the key. */
export async function settleInbox(client: Redis, key: string, handled: InboxEntry[], holdMs: number): Promise<void> {
  const commands = client.multi().zrem(FAILING, key);
  for (const { text } of handled) commands.lrem(inboxKey(key), 1, text);
  if (holdMs > 0) commands.set(holdKey(key), '', 'PX', holdMs);
  await execute(commands);
}

export function firstDueAt(entries: readonly InboxEntry[]): number {
  return entries.reduce((first, { dueAt }) => Math.min(first, dueAt), Number.POSITIVE_INFINITY);
}
