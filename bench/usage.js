import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Resident megabytes of a process and all its descendants. Pages that they share count in each. */
export async function residentMegabytes(root) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=,args=']);
  const rows = [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+) (.*)$/gm)].map(([, ...fields]) => fields);
  const sumOf = ([pid, , rss, command]) => {
    // Between fork and exec, a child still shows its parent's command and memory.
    const children = rows.filter((row) => row[1] === pid && row[3] !== command);
    return children.reduce((sum, child) => sum + sumOf(child), Number(rss));
  };
  return sumOf(rows.find(([pid]) => Number(pid) === root)) / 1024;
}
