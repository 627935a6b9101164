import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from '../../scripts/build.js';
import { isInstalled } from '../../scripts/installed.js';
import { removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

const A = { 'node_modules/a': { version: '1.0.0' } };

test.each([
  ['all that the lock file asks for on this platform', A, true],
  ['a package more', { ...A, 'node_modules/b': { version: '1.0.0' } }, true],
  ['another version', { 'node_modules/a': { version: '0.9.0' } }, false],
  ['a package too few', {}, false],
  ['an install that broke off', null, false],
])('whether a checkout with %s counts as installed', (_, packages, installed) => {
  const root = temporaryFolder();
  const wanted = { '': { version: '0.1.0' }, ...A, 'node_modules/a-darwin': { version: '1.0.0', optional: true } };
  writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages: wanted }));
  mkdirSync(join(root, 'node_modules'));
  if (packages) writeFileSync(join(root, 'node_modules/.package-lock.json'), JSON.stringify({ packages }));
  expect(isInstalled(root)).toBe(installed);
});

test('a build keeps the chunks that a running process may still load, and a clean one does not', async () => {
  const dist = temporaryFolder();
  const [recent, ancient] = ['recent.js', 'ancient.js'].map((name) => join(dist, name));
  for (const file of [recent, ancient]) writeFileSync(file, '');
  utimesSync(ancient, 0, 0);
  await build({ dist });
  expect([recent, ancient].map(existsSync)).toEqual([true, false]);
  await build({ dist, clean: true });
  expect([recent, join(dist, 'cli.cjs')].map(existsSync)).toEqual([false, true]);
  expect(readFileSync(join(dist, 'licences.txt'), 'utf8')).toMatch(/^zod \S+ \(MIT\)\n\nMIT License/m);
});

test.each([{ npm_config_global: 'true' }, { npm_config_location: 'global', npm_config_install_links: 'true' }])(
  'a global install from a git URL, with %j, stops and gives the line that works',
  (settings) => {
    const setup = fileURLToPath(new URL('../../scripts/setup.js', import.meta.url));
    const env = { ...settings, _PACOTE_NO_PREPARE_: 'git+file:///clone' };
    const { status, stderr } = spawnSync(process.execPath, [setup], { env, encoding: 'utf8' });
    expect(status).toBe(1);
    expect(stderr).toContain('npm install --global "./$(npm pack --silent GIT-URL)"');
  },
);

test('the lock file names no registry', () => {
  const { packages } = JSON.parse(readFileSync(new URL('../../package-lock.json', import.meta.url), 'utf8'));
  expect(Object.values(packages).filter(({ resolved }) => resolved)).toEqual([]);
});
