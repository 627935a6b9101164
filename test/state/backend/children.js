import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Returns a function that starts `child.js` in one of its roles, on the fixture's back end. */
export function useChildren(fixture) {
  let outdir;
  beforeAll(async () => {
    // Inside the project, so that the bundle finds its packages.
    mkdirSync(here('../../.cache'), { recursive: true });
    outdir = mkdtempSync(here('../../.cache/child-'));
    await esbuild.build({
      entryPoints: [here('child.js')],
      outdir,
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
    });
  });
  afterAll(() => rmSync(outdir, { recursive: true, force: true }));

  return (role, queue) => {
    const argument = JSON.stringify({ role, options: fixture.options(queue) });
    const child = spawn(process.execPath, [join(outdir, 'child.js'), argument]);
    const events = [];
    let stderr = '';
    createInterface({ input: child.stdout }).on('line', (line) => events.push(JSON.parse(line)));
    child.stderr.on('data', (chunk) => {
      stderr += chunk;
    });
    const ended = once(child, 'close').then(([status]) => ({ status, stderr }));
    const kill = (signal) => child.kill(signal);
    fixture.afterTest(() => kill('SIGKILL') && ended);
    return { events, ended, kill };
  };
}
