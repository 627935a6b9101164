import type { Hunk } from '../../../domain/change.ts';

export interface FilePatch {
  /** The `diff --git` line. */
  header: string;
  hunks: Hunk[];
}

/** Reads a unified diff into runs of changed lines. Content cannot pass for a header, as it has a prefix. */
export function parsePatch(patch: string): FilePatch[] {
  const files: FilePatch[] = [];
  let inHunk = false;
  let run: Hunk | null = null;
  // The number of lines of each side that lie before the current one.
  let [base, head] = [0, 0];
  for (const line of patch.split('\n')) {
    const sign = line[0];
    if (inHunk && (sign === '+' || sign === '-')) {
      if (!run) {
        run = { baseStart: base, baseCount: 0, headStart: head, headCount: 0 };
        files.at(-1)?.hunks.push(run);
      }
      if (sign === '-') run.baseStart = ++base - run.baseCount++;
      else run.headStart = ++head - run.headCount++;
      continue;
    }
    run = null;
    if (sign === ' ') [base, head] = [base + 1, head + 1];
    else if (sign === '@') {
      const [, baseStart, headStart] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      // With context, only an empty file has a start of 0.
      [base, head] = [Math.max(Number(baseStart) - 1, 0), Math.max(Number(headStart) - 1, 0)];
      inHunk = true;
    } else if (line.startsWith('diff --git ')) {
      files.push({ header: line, hunks: [] });
      inHunk = false;
    }
  }
  return files;
}
