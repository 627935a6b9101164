import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../.cache', import.meta.url));
const GOPLS = 'golang.org/x/tools/gopls@v0.20.0';

export const PYRIGHT = [
  process.execPath,
  createRequire(import.meta.url).resolve('pyright/langserver.index.js'),
  '--stdio',
];

const succeeds = ([program, ...args], env) =>
  spawnSync(program, args, { env: { ...process.env, ...env }, stdio: 'ignore' }).status === 0;

/** gopls runs `go`, so an installed Go joins this process's PATH. */
function ensureGo() {
  const prefix = join(CACHE, 'go');
  process.env.PATH += delimiter + join(prefix, 'bin');
  if (succeeds(['go', 'version'])) return;
  const install = ['micromamba', 'create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'go-nocgo'];
  if (succeeds(install) && succeeds(['go', 'version'])) return;
  throw new Error(`The tests need Go 1.24 or later, and it could not be installed. Run: ${install.join(' ')}`);
}

/** The command of a real gopls, which is first built into `.cache/` if need be. Throws the one line to run. */
export function ensureGopls() {
  ensureGo();
  const GOBIN = join(CACHE, 'bin');
  const program = join(GOBIN, 'gopls');
  if (existsSync(program) || succeeds(['go', 'install', GOPLS], { GOBIN, CGO_ENABLED: '0' })) return [program];
  throw new Error(`The tests need gopls, and it could not be built. Run: GOBIN=${GOBIN} go install ${GOPLS}`);
}
