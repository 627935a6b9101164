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

test('under the Node that made the build, each chunk of a short command starts from its bytecode', () => {
  const watch = `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(...given) { super(...given); console.error(this.cachedDataRejected); }
    };
    process.argv.push('symbols', 'cart.py');
    require(${JSON.stringify(join(root, 'bin/pr-agent.js'))});`;
  const { dir } = createRepository({ 'cart.py': 'def total(): pass\n', 'watch.cjs': watch });
  const env = { PATH: process.env.PATH, PR_AGENT_DATA_DIR: temporaryFolder() };
  const { stdout, stderr } = spawnSync(process.execPath, ['watch.cjs'], { cwd: dir, env, encoding: 'utf8' });
  expect(stdout).toContain('total');
  expect(new Set(stderr.trim().split('\n'))).toEqual(new Set(['false']));
});

test.each([
  ['absent', (file) => rmSync(file)],
  ['cut short', (file) => truncateSync(file, 100)],
  ['refused by V8', (file) => writeFileSync(file, readFileSync(file).fill(7, 4, 8))],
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
