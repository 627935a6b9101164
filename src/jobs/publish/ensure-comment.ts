import type { CommentThread, OwnComment } from '../../domain/comments.ts';

export interface Wanted<Body> {
  body: Body;
  marker: string;
}

/**
 * Leaves at most one comment on the thread, the oldest, and has it say what is wanted, if anything.
 * `listed` must come from a whole listing in this run: that, and never retrying a create,
 * is what keeps a crash or a 502 from making a second comment.
 */
export async function ensureComment<Body>(
  thread: CommentThread<Body>,
  [oldest, ...twins]: readonly OwnComment[],
  wanted: Wanted<Body> | null,
): Promise<void> {
  for (const twin of twins) await thread.remove(twin.id);
  if (!wanted) return;
  if (oldest) return thread.update(oldest.id, wanted.body, wanted.marker);
  await thread.create(wanted.body, wanted.marker);
  // Another writer, such as a worker that lost its lease, may have created one meanwhile.
  const listed = await thread.listOurs();
  if (listed.length > 1) await ensureComment(thread, listed, wanted);
}
