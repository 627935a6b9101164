// Fills a folder with the Action, built and with its packages, so that a job has nothing to install.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from './build.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder to fill: node scripts/pack-action.js FOLDER');

const { files } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const copied = [
  ...files.filter((name) => name !== 'dist'),
  'action.yml',
  'package.json',
  'package-lock.json',
  'LICENSE',
];
for (const name of copied) cpSync(join(root, name), join(folder, name), { recursive: true });
await build({ dist: resolve(folder, 'dist'), clean: true });
execFileSync('npm', ['ci', '--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
  cwd: folder,
  stdio: ['ignore', 2, 2],
});
