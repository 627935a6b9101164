import { rmdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { discard, entriesOf, erase, generationsOf, isGone, jobsIn, TRASH, touchedAt } from './store.ts';

export interface Pruned {
  /** How many stores were deleted. */
  removed: number;
  /** The size of what remains. */
  bytes: number;
}

async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch((error: unknown) => {
    if (!isGone(error)) throw error;
  });
  if (!found?.isDirectory()) return found?.size ?? 0;
  const sizes = await Promise.all(entriesOf(path).map((name) => sizeOf(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Deletes replaced and old stores, then the least recently used until the rest fit. Those in use stay. */
export async function pruneStores(root: string, maxBytes: number, maxAgeMs: number): Promise<Pruned> {
  const stores = [];
  for (const name of entriesOf(root)) {
    const folder = join(root, name);
    if (name.startsWith(TRASH)) await erase(folder);
    for (const [index, generation] of generationsOf(folder).entries()) {
      const store = join(folder, String(generation));
      for (const { job, alive } of jobsIn(store)) if (!alive) await erase(job);
      stores.push({ folder, store, usedAt: index === 0 ? touchedAt(store) : 0, bytes: await sizeOf(store) });
    }
  }
  const left = { removed: 0, bytes: stores.reduce((sum, { bytes }) => sum + bytes, 0) };
  for (const { folder, store, usedAt, bytes } of stores.sort((a, b) => a.usedAt - b.usedAt)) {
    const wanted = usedAt > 0 && Date.now() - usedAt < maxAgeMs && left.bytes <= maxBytes;
    if (wanted || jobsIn(store).some(({ alive }) => alive)) continue;
    await discard(root, store);
    // This fails, as it should, while the repository has another generation.
    await rmdir(folder).catch(() => {});
    left.removed++;
    left.bytes -= bytes;
  }
  return left;
}
