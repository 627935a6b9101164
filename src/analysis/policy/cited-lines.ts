import type { ChangedFile } from '../../domain/change.ts';
import { shortHashOf } from '../../domain/hash.ts';
import type { Evidence } from '../../domain/verdict.ts';

// A run of cited lines is known again by its fingerprint, `file.count.content`, wherever in its file it has moved to.
// It is made of hashes, so that it gives no word of a private ticket away.

type Side = Evidence['side'];

const fileHashOf = (file: ChangedFile, side: Side): string => shortHashOf([side, file[side]?.path]).slice(0, 6);

function contentHashOf(file: ChangedFile, side: Side, start: number, count: number): string {
  return shortHashOf(file[side]?.lines.slice(start - 1, start - 1 + count) ?? null);
}

/** The first and last line of each run that the change adds to the head, or takes from the base. */
function changedRuns({ hunks }: ChangedFile, side: Side): [number, number][] {
  return hunks.flatMap((hunk): [number, number][] => {
    const [start, count] = side === 'head' ? [hunk.headStart, hunk.headCount] : [hunk.baseStart, hunk.baseCount];
    return count ? [[start, start + count - 1]] : [];
  });
}

/** The fingerprints of the citations that hold a changed line. */
export function fingerprintsOf(evidence: readonly Evidence[], files: readonly ChangedFile[]): string[] {
  return evidence.flatMap(({ path, side, start_line: start, end_line: end }) => {
    const file = files.find((changed) => changed[side]?.path === path);
    if (!file || start === null || end === null) return [];
    if (!changedRuns(file, side).some(([first, last]) => first <= end && start <= last)) return [];
    const count = end - start + 1;
    return `${fileHashOf(file, side)}.${count}.${contentHashOf(file, side, start, count)}`;
  });
}

/** Whether the change still holds those very lines. */
export function stillHolds(files: readonly ChangedFile[], fingerprint: string): boolean {
  const [fileHash, digits, content] = fingerprint.split('.');
  const count = Number(digits);
  const holds = (file: ChangedFile, side: Side): boolean =>
    changedRuns(file, side).some(([first, last]) => {
      for (let start = Math.max(1, first - count + 1); start <= last; start++) {
        if (contentHashOf(file, side, start, count) === content) return true;
      }
      return false;
    });
  return files.some((file) =>
    (['head', 'base'] as const).some((side) => fileHashOf(file, side) === fileHash && holds(file, side)),
  );
}
