import { setImmediate as nextLoopTurn } from 'node:timers/promises';

/** Bounds how long one commit keeps Redis, or our own event loop, from other work. */
const LARGEST_BATCH = 500;

export interface GroupCommit<Item, Result> {
  submit(item: Item): Promise<Result | undefined>;
  settled(): Promise<unknown>;
}

/** Items submitted in one turn of the event loop share a commit, and so one round trip or one flush to disk. */
export function groupCommit<Item, Result>(commit: (items: Item[]) => Promise<Result[]>): GroupCommit<Item, Result> {
  const unsettled = new Set<Promise<unknown>>();
  let open: { items: Item[]; results: Promise<Result[]> } | null = null;

  function openBatch(): NonNullable<typeof open> {
    const items: Item[] = [];
    const results = nextLoopTurn()
      .then(() => {
        if (open?.items === items) open = null;
        return commit(items);
      })
      .finally(() => unsettled.delete(results));
    unsettled.add(results);
    return { items, results };
  }

  return {
    async submit(item) {
      if (!open || open.items.length >= LARGEST_BATCH) open = openBatch();
      const index = open.items.push(item) - 1;
      return (await open.results)[index];
    },
    settled: () => Promise.allSettled(unsettled),
  };
}
