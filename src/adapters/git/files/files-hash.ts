import { createHash } from 'node:crypto';
import type { DiffedPair } from './diff-files.ts';
import type { Version } from './load-files.ts';

function linesAt(version: Version | null, start: number, count: number): string[] {
  return version?.lines.slice(start - 1, start - 1 + count) ?? [];
}

/** Covers paths and changed lines, but neither line numbers nor context, so a rebase keeps it. */
export function hashFiles(
  pairs: readonly DiffedPair[],
  ignored: readonly string[],
  unread: readonly { path: string; id: string | undefined }[],
): string {
  const hash = createHash('sha256').update(JSON.stringify([ignored, unread]));
  for (const { base, head, hunks } of pairs) {
    const removed = hunks.flatMap((hunk) => linesAt(base, hunk.baseStart, hunk.baseCount));
    const added = hunks.flatMap((hunk) => linesAt(head, hunk.headStart, hunk.headCount));
    const newMode = base?.mode === head?.mode ? null : head?.mode;
    const opaque = head?.content === 'text' ? null : head?.id;
    hash.update(JSON.stringify([base?.path, head?.path, newMode, opaque, removed, added]));
  }
  return hash.digest('hex');
}
