import { type ChildProcess, type ChildProcessByStdio, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';

export interface Launch {
  command: string[];
  /** All that the server gets, besides a home and a temporary folder of its own. */
  env: Record<string, string>;
}

export interface ServerProcess {
  child: ChildProcessByStdio<Writable, Readable, null>;
  folder: string;
  /** Ends the server and all that it started, and removes its folder. */
  kill(): Promise<void>;
}

// On Windows, Node itself ends its children when it dies.
const POSIX = process.platform !== 'win32';

const ended = (child: ChildProcess): Promise<unknown> =>
  new Promise((resolve) => child.once('exit', resolve).on('error', resolve));

/** A pipe closes however we die, even by SIGKILL. A shell waits for that, and then ends the server's process group. */
function watchOver(pid: number, home: string): ChildProcess {
  const script = 'read -r line; kill -s KILL -- "-$1"; rm -rf -- "$2"';
  return spawn('/bin/sh', ['-c', script, 'pr-agent-watchdog', String(pid), home], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: '/usr/bin:/bin' },
    detached: true,
  });
}

function killGroup(child: ChildProcess): void {
  try {
    if (POSIX && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch {
    // The whole group has gone already.
  }
}

export function launch({ command: [program = '', ...args], env }: Launch): ServerProcess {
  const home = mkdtempSync(join(tmpdir(), 'pr-agent-lsp-'));
  const folder = join(home, 'workspace');
  mkdirSync(folder);
  const child = spawn(program, args, {
    cwd: folder,
    env: { HOME: home, TMPDIR: home, ...env },
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: POSIX,
  });
  const watchdog = POSIX && child.pid ? watchOver(child.pid, home) : null;
  const processes = watchdog ? [child, watchdog] : [child];
  const gone = Promise.all(processes.map(ended));
  const pipes = [child.stdin, child.stdout, watchdog?.stdin] as (Socket | undefined)[];
  // An idle server must not keep a command from ending. A request's own timer does that while it runs.
  for (const handle of [...processes, ...pipes]) handle?.unref();
  return {
    child,
    folder,
    async kill() {
      for (const each of processes) each.ref();
      killGroup(child);
      watchdog?.kill('SIGKILL');
      await gone;
      for (const pipe of pipes) pipe?.destroy();
      // A folder that cannot be removed is no reason to fail a request.
      await rm(home, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
    },
  };
}
