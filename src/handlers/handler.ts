import * as z from 'zod';
import { InputError } from '../domain/errors.ts';
import type { HeadEntry } from '../domain/pull-memory.ts';
import { isRepositoryName } from '../domain/reference.ts';
import type { Cause, WorkKind } from '../domain/work.ts';

/** All that a handler can do. An event only says "look again": the job reads the truth. */
export interface HandlerContext {
  /** Resolves once the job is stored. */
  enqueue(kind: WorkKind, subject: string, cause: Cause): Promise<void>;
  /** The pull requests whose head is this commit. */
  pullsAt(repository: string, sha: string): Promise<HeadEntry[]>;
}

export type Handler = (payload: unknown, context: HandlerContext) => Promise<void>;

export const repositorySchema = z.object({ full_name: z.string().refine(isRepositoryName) });
export const shaSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
export const numberSchema = z.int().positive();

/** Reads just the fields that a handler uses. */
export function handlerOf<T>(
  schema: z.ZodType<T>,
  handle: (payload: T, context: HandlerContext) => Promise<void>,
): Handler {
  return async (payload, context) => {
    const parsed = schema.safeParse(payload);
    if (!parsed.success) throw new InputError(`The payload has no valid ${parsed.error.issues[0]?.path.join('.')}.`);
    await handle(parsed.data, context);
  };
}

/** Queues only the pull requests with a criterion that depends on this signal. */
export async function queueListeners(
  context: HandlerContext,
  repository: string,
  sha: string,
  signal: keyof HeadEntry['needs'],
): Promise<void> {
  for (const { key, needs } of await context.pullsAt(repository, sha)) {
    if (needs[signal]) await context.enqueue('pull', key, { cause: 'follow-up' });
  }
}
