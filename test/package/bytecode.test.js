import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

const root = fileURLToPath(new URL('../..', import.meta.url));

const bytecodeIn = (folder) =>
  readdirSync(join(folder, 'dist'))
    .filter((name) => name.endsWith('.v8'))
    .map((name) => join(folder, 'dist', name));

test('the Node that made the build accepts its bytecode', () => {
  const newest = readFileSync(join(root, 'dist/cli.cjs'), 'utf8').match(/cli-\w+\.chunk/)[0];
  const check = `const [file] = process.argv.slice(1), { readFileSync: read } = require('node:fs');
    new (require('node:vm').Script)(read(file, 'utf8'), { cachedData: read(file + '.v8') }).cachedDataRejected`;
  const { stdout } = spawnSync(process.execPath, ['-p', check, join(root, 'dist', newest)], { encoding: 'utf8' });
  expect(stdout.trim()).toBe('false');
});

test.each([
  ['absent', (file) => rmSync(file)],
  ['cut short', (file) => truncateSync(file, 100)],
  ['from another version of Node', (file) => writeFileSync(file, readFileSync(file).fill(7, 4, 8))],
])('the command and its outline server work where the bytecode is %s', async (_, spoil) => {
  const copy = temporaryFolder();
  for (const name of ['bin', 'dist', 'package.json']) cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  bytecodeIn(copy).forEach(spoil);
  const { json, stderr } = await runCommand(['symbols', 'cart.py', '--json'], {
    bin: join(copy, 'bin/pr-agent.js'),
    cwd: createRepository({ 'cart.py': 'def total(): pass\n' }).dir,
    env: { PR_AGENT_DATA_DIR: temporaryFolder() },
  });
  expect([json.files[0].symbols[0].name, stderr]).toEqual(['total', '']);
});
