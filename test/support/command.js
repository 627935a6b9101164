import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

export const BIN = fileURLToPath(new URL('../../bin/pr-agent.js', import.meta.url));

/** Starts the built command with only the given variables, so that no real credential or address reaches it. */
export function startCommand(args, { env = {}, cwd, bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { env: { PATH: process.env.PATH, ...env }, cwd });
  const running = { pid: child.pid, stdout: '', stderr: '', ended: false, signal: (name) => child.kill(name) };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      running[stream] += text;
    });
  }
  running.exit = once(child, 'close').then(([status]) => {
    running.ended = true;
    return status;
  });
  /** From now on the command's writes to stderr fail. */
  running.closeStderr = () => child.stderr.destroy();
  running.stop = (name = 'SIGTERM') => {
    child.kill(name);
    return running.exit;
  };
  return running;
}

/** Gives `{ status, stdout, stderr }`, and `json` where stdout is JSON. */
export async function runCommand(args, options) {
  const running = startCommand(args, options);
  const status = await running.exit;
  const { stdout, stderr } = running;
  return { status, stdout, stderr, json: stdout.startsWith('{') ? JSON.parse(stdout) : undefined };
}

/** Starts `serve` or `worker --port`, and waits until it listens. Adds `url`, and `logs()` for its parsed log lines. */
export async function startService(args, options) {
  const service = startCommand(args, options);
  service.logs = () =>
    service.stderr
      .split('\n')
      .slice(0, -1)
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line));
  service.url = await until(() => {
    if (service.ended) throw new Error(`pr-agent ${args.join(' ')} ended at once:\n${service.stderr}`);
    return /Listening on (http:\/\/[^\s"]+)/.exec(service.stderr)?.[1];
  });
  return service;
}
