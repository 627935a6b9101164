import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import type { AddOptions, Queue, QueuedJob } from '../../domain/queue.ts';

/** Bounds how long one commit keeps Redis, or our own event loop, from other work. */
const LARGEST_BATCH = 500;

export type Addition = QueuedJob & AddOptions;

/** Jobs added in one turn of the event loop share a commit, and so one round trip or one flush to disk. */
export function groupCommit(commit: (additions: Addition[]) => Promise<void>): Queue['add'] {
  let open: { additions: Addition[]; committed: Promise<void> } | null = null;

  return (job, options) => {
    if (!open || open.additions.length >= LARGEST_BATCH) {
      const additions: Addition[] = [];
      const committed = nextLoopTurn().then(() => {
        if (open?.additions === additions) open = null;
        return commit(additions);
      });
      open = { additions, committed };
    }
    open.additions.push({ ...job, ...options });
    return open.committed;
  };
}
