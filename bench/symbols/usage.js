import { execFileSync } from 'node:child_process';

/** Resident megabytes of a process and all its descendants. Pages that they share count for each. */
export function residentMegabytes(root) {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const rows = listing
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const total = ([pid, , kilobytes]) =>
    rows.filter(([, parent]) => parent === pid).reduce((sum, child) => sum + total(child), kilobytes);
  return total(rows.find(([pid]) => pid === root)) / 1024;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
