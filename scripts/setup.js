// Makes a checkout ready to run: installs its packages if they are absent or stale, and builds it.
// It imports no package, and prints only to stderr.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isInstalled } from './installed.js';

const root = fileURLToPath(new URL('..', import.meta.url));

function fail(line) {
  console.error(line);
  process.exit(1);
}

function run(command, args, options) {
  return spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

function install() {
  console.error('Installing packages. This happens once.');
  // As `prepare`, this runs inside another npm, whose options (--global, --omit, --dry-run) would reach ours.
  const outer = /^npm_config_(global|location|prefix|omit|dry_run|package_lock(_only)?|install_links)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  // Every native package that we use comes prebuilt, so no install script needs to run.
  const args = ['ci', '--include=dev', '--include=optional', '--ignore-scripts', '--loglevel=error'];
  if (!run('npm', args, { env, shell: process.platform === 'win32' }))
    fail('The packages could not be installed. Mend what npm reports above, and try again.');
}

/** npm passes --global on to the install in its temporary clone, so two installs race for one folder. */
function isGlobalGitInstall({ npm_config_global, npm_config_location, _PACOTE_NO_PREPARE_ }) {
  return (npm_config_global === 'true' || npm_config_location === 'global') && _PACOTE_NO_PREPARE_ !== undefined;
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20)) fail(`This is Node ${process.versions.node}. Install 20.20 or later.`);
if (isGlobalGitInstall(process.env))
  fail('npm cannot install a git URL globally in one step. Run: npm install --global "./$(npm pack --silent GIT-URL)"');
if (!isInstalled(root)) install();
if (!run(process.execPath, ['scripts/build.js', ...process.argv.slice(2).filter((arg) => arg === '--clean')]))
  fail('The build failed. Mend what it reports above, and try again.');
