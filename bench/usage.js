import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

/** A process and all its descendants, each with its resident kilobytes. */
async function familyOf(root) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=,args=']);
  const rows = [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+) (.*)$/gm)].map(([, ...fields]) => fields);
  const from = ([pid, , rss, command]) => {
    // Between fork and exec, a child still shows its parent's command and memory.
    const children = rows.filter((row) => row[1] === pid && row[3] !== command);
    return [{ pid, resident: Number(rss) }, ...children.flatMap(from)];
  };
  return from(rows.find(([pid]) => Number(pid) === root));
}

const inMegabytes = (kilobytes) => kilobytes.reduce((sum, each) => sum + each, 0) / 1024;

/** Resident megabytes of a process and all its descendants. Pages that they share count in each. */
export async function residentMegabytes(root) {
  return inMegabytes((await familyOf(root)).map(({ resident }) => resident));
}

/** The same with each shared page divided among its users. Only Linux tells this, so elsewhere it is 0. */
export async function proportionalMegabytes(root) {
  // A process may have ended since it was listed.
  const reportOf = ({ pid }) => readFile(`/proc/${pid}/smaps_rollup`, 'utf8').catch(() => '');
  const reports = await Promise.all((await familyOf(root)).map(reportOf));
  return inMegabytes(reports.map((text) => Number(/^Pss:\s+(\d+)/m.exec(text)?.[1] ?? 0)));
}
