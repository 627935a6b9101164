import { spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CONDA_PREFIX = fileURLToPath(new URL('../.cache/redis', import.meta.url));

/** Returns the path of redis-server, which it installs first if need be. Throws one line with the command to run. */
export function ensureRedis({ env = process.env, prefix = CONDA_PREFIX, say = console.error } = {}) {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(Boolean), join(prefix, 'bin')];
  const find = (name) => folders.map((folder) => join(folder, name)).find(isExecutable);
  const present = find('redis-server');
  if (present) return present;

  const available = installers(prefix).filter(({ tool }) => find(tool));
  for (const { tool, steps } of available) {
    say(`redis-server is not installed, and the tests need it. Installing it with ${tool}.`);
    for (const [command, ...args] of steps) {
      spawnSync(command, args, { env: { ...env, DEBIAN_FRONTEND: 'noninteractive' }, stdio: ['ignore', 2, 2] });
    }
    const installed = find('redis-server');
    if (installed) return installed;
  }
  const line = available[0]?.byHand ?? (process.platform === 'darwin' ? BREW : APT);
  throw new Error(`The tests need redis-server, and it could not be installed. Run: ${line}`);
}

const APT = 'sudo apt-get install -y redis-server';
const BREW = 'brew install redis';

function installers(prefix) {
  // With -n, sudo fails instead of waiting for a password.
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const conda = [
    'micromamba',
    'create',
    '-y',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    'redis-server',
  ];
  // The first keeps to the checkout. The others install system-wide.
  return [
    { tool: 'micromamba', byHand: conda.join(' '), steps: [conda] },
    {
      tool: 'apt-get',
      byHand: APT,
      steps: [
        [...asRoot, 'apt-get', 'update'],
        [...asRoot, 'apt-get', 'install', '-y', '--no-install-recommends', 'redis-server'],
      ],
    },
    { tool: 'brew', byHand: BREW, steps: [BREW.split(' ')] },
  ];
}

function isExecutable(file) {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

// Run before the tests, so that their workers do not each start an installer.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    ensureRedis();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
