import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand, startCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';
import { until } from '../support/until.js';
import { descendantsOf, fakeServer, living, names } from '../symbols/support.js';

afterAll(removeRepositories);

const repository = createRepository({ 'src/cart.py': 'def old(): pass\n' });
repository.commit({
  'src/cart.py':
    'class Cart(Base):\n    """Holds items.\n\n    More."""\n    def add(self): pass\n\ndef total(): pass\n',
  'src/tax.ts': 'export function tax() {}\nfunction broken( {\n',
  'src/empty.go': '',
  'notes.xyz': 'words',
  'loud.py': 'def loud():\n    "\u001B[31m\u009B2Jred"\n',
});

function settings(symbols) {
  const file = join(temporaryFolder(), 'config.yml');
  writeFileSync(file, JSON.stringify({ symbols }));
  return { PR_AGENT_CONFIG: file };
}

const place = ({ cwd = repository.dir, env } = {}) => ({ cwd, env: { PR_AGENT_DATA_DIR: temporaryFolder(), ...env } });
const symbols = (args, options) => runCommand(['symbols', ...args], place(options));

test('prints a tree with kinds, lines, signatures and the first line of each docstring', async () => {
  const { status, stdout, stderr } = await symbols(['src/cart.py', 'src/tax.ts', 'src/empty.go']);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toBe(`src/cart.py (python)
├─ Cart  class 1-5  class Cart(Base) · Holds items.
│  └─ add  method 5  def add(self)
└─ total  function 7  def total()

src/tax.ts (typescript)  incomplete: not all of it could be parsed
├─ tax  function 1  export function tax()
└─ broken  function 2  function broken(

src/empty.go (go)
No symbols.
`);
});

test('--json gives each file in full, and --ref an older one', async () => {
  const range = (from, to) => ({ start: { line: 0, character: from }, end: { line: 0, character: to } });
  const { json } = await symbols(['src/cart.py', '--ref', repository.first, '--json']);
  const old = { name: 'old', kind: 'function', detail: 'def old()', docstring: null, children: [] };
  expect(json).toEqual({
    files: [
      {
        file_path: 'src/cart.py',
        language: 'python',
        source: 'lsp',
        incomplete: false,
        next_cursor: null,
        symbols: [{ ...old, range: range(0, 15), selection_range: range(4, 7) }],
      },
    ],
  });
});

test('a second run is served from the cache, unless --no-cache is given', async () => {
  const env = { PR_AGENT_DATA_DIR: temporaryFolder() };
  const source = async (...flags) => (await symbols(['src/cart.py', '--json', ...flags], { env })).json.files[0].source;
  expect([await source(), await source(), await source('--no-cache')]).toEqual(['lsp', 'cache', 'lsp']);
});

test('a path starts at the current folder or at --repo, and is reported from the top', async () => {
  const runs = await Promise.all([
    symbols(['cart.py', '--json'], { cwd: join(repository.dir, 'src') }),
    symbols(['src/cart.py', '--repo', repository.dir, '--json'], { cwd: temporaryFolder() }),
  ]);
  expect(runs.map(({ json }) => json.files[0].file_path)).toEqual(['src/cart.py', 'src/cart.py']);
});

test('many files keep their order', async () => {
  const wanted = Array.from({ length: 70 }, (_, index) => `f${index}`);
  const many = createRepository(Object.fromEntries(wanted.map((name) => [`${name}.py`, `def ${name}(): pass\n`])));
  const { json } = await symbols([...wanted.map((name) => `${name}.py`), '--json'], { cwd: many.dir });
  expect(json.files.flatMap(names)).toEqual(wanted);
});

test("a file's control characters never reach the terminal", async () => {
  for (const flags of [[], ['--json']]) {
    const { stdout } = await symbols(['loud.py', ...flags]);
    expect(stdout).toContain('red');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});

test.each([
  [['src/cart.py', 'notes.xyz', 'none.py'], 'notes.xyz is in an unsupported language'],
  [['../outside.py'], '../outside.py is outside the repository'],
  [['src/cart.py', '--ref', 'no-such-ref'], 'no-such-ref'],
  [['src/cart.py', '--repo', 'no-such-folder'], 'no-such-folder is not a folder'],
  [['--changed', 'src/cart.py'], '--changed takes no files'],
  [['src/cart.py', '--base', 'main'], 'need --changed'],
  [['--changed', '--base', 'no-such-ref'], 'no-such-ref'],
  [[], 'missing required argument'],
])('symbols %j exits with 2 and one line', async (args, message) => {
  const { status, stdout, stderr } = await symbols([...args, '--json']);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
});

describe('--changed', () => {
  const TAX = 'def tax(price):\n    rate = lookup(price)\n    return price * rate\n';
  const shop = createRepository({ 'cart.py': `def old(): pass\n${TAX}` });
  const head = shop.commit({ 'cart.py': `import os\n\n${TAX.replace('tax', 'vat')}`, 'yarn.lock': 'a' });
  const changed = (...args) => symbols(['--changed', ...args], { cwd: shop.dir });

  test('lists what happened to each symbol between two refs', async () => {
    expect((await changed('--base', shop.first, '--head', head)).stdout).toBe(`cart.py (modified)
  added     lines 1-2
  renamed   vat  function 3-5  was tax
  removed   old  function 1 in the base

Ignored: yarn.lock is a lockfile, generated or vendored.
`);
  });

  test('by itself lists the uncommitted work, with untracked files, in the JSON of the MCP tool', async () => {
    expect((await changed()).stdout).toMatch(/^Nothing changed between/);
    writeFileSync(join(shop.dir, 'pay.swift'), 'func pay() {}\n');
    const pay = { name: 'pay', kind: 'function', change: 'added', from: null, role: 'code', side: 'head' };
    const file = { path: 'pay.swift', status: 'added', previous_path: null, language: 'swift' };
    expect((await changed('--json')).json).toEqual({
      base_sha: head,
      head_sha: null,
      incomplete: false,
      next_cursor: null,
      files: [{ ...file, symbols: [{ ...pay, start_line: 1, end_line: 1 }] }],
      ignored: [],
      unread: [],
    });
  });
});

test('a failing server is a warning where the outline server can stand in, and status 3 where not', async () => {
  const env = settings({ servers: { python: ['no-such-server'], '.xyz': ['no-such-server'] } });
  const [python, other] = await Promise.all(['src/cart.py', 'notes.xyz'].map((file) => symbols([file], { env })));
  expect(python).toMatchObject({ status: 0, stdout: expect.stringContaining('Cart') });
  expect(python.stderr).toContain('Using the outline server instead');
  expect(other).toMatchObject({ status: 3, stdout: '', stderr: expect.stringContaining('could not start') });
});

test('no child outlives the command when it is killed with SIGKILL', async () => {
  const fake = fakeServer({ stubborn: true, fault: 'spin' });
  const env = settings({ servers: { '.xyz': fake.command }, timeout: 100 });
  const command = startCommand(['symbols', 'notes.xyz', 'src/cart.py', 'src/tax.ts'], place({ env }));
  // Two servers with a watchdog each, and the stubborn server's own child.
  await until(() => fake.events('read').length === 1 && descendantsOf(command.pid).length >= 5);
  const children = descendantsOf(command.pid);
  await command.stop('SIGKILL');
  await until(() => living(children).length === 0 && !existsSync(fake.events('start')[0].folder));
  expect(children).toContain(fake.events('helper')[0].pid);
});
