import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PREFIX = fileURLToPath(new URL('../../.cache/gopls', import.meta.url));

export const PYRIGHT = [
  process.execPath,
  createRequire(import.meta.url).resolve('pyright/langserver.index.js'),
  '--stdio',
];

const succeeds = (program, ...args) => spawnSync(program, args, { stdio: 'ignore' }).status === 0;

/** The command of a real gopls. Without one on the PATH, conda-forge's build is installed under `.cache/`. */
export function ensureGopls() {
  // gopls runs `go`, so a Go that is installed with it must be on the PATH too.
  const bin = join(PREFIX, 'bin');
  process.env.PATH += delimiter + bin;
  const find = (name) =>
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, name))
      .find(existsSync);
  const lacking = [...(find('gopls') ? [] : ['gopls=0.20']), ...(find('go') ? [] : ['go-nocgo'])];
  const install = ['micromamba', 'create', '-y', '-p', PREFIX, '--override-channels', '-c', 'conda-forge', ...lacking];
  if (lacking.length === 0 || succeeds(...install)) return [find('gopls')];
  throw new Error(`The tests need Go and gopls. Put both on the PATH, or run: ${install.join(' ')}`);
}
