// Needs the npm registry and takes minutes, so `npm run test:installs` runs it and `npm test` does not.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { runAction } from '../cli/action/runner.js';
import { checkOn, statusesIn } from '../e2e/reading.js';
import { BASE, CRITERIA, delivering, openShop } from '../e2e/shop.js';
import { startWorld } from '../e2e/world.js';
import { runCommand, startService } from '../support/command.js';
import { createRepository, gitIn, removeRepositories, temporaryFolder } from '../support/git-repository.js';
import { until } from '../support/until.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const LIMIT_MS = 20 * 60_000;

const SOURCES = {
  'a.ts': 'function one() {}\n',
  'a.py': 'def one(): pass\n',
  'a.c': 'int one(void) { return 1; }\n',
  'a.kt': 'fun one() {}\n',
};

// As from a user's shell: without the settings and the PATH that `npm run` gave us.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name)),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};
const npm = (cwd, ...args) => promisify(execFile)('npm', [...args, '--no-audit', '--prefer-offline'], { cwd, env });

let source;
let gitUrl;

beforeAll(() => {
  source = createRepository();
  const files = gitIn(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(source.dir, file));
  source.commit();
  gitUrl = `git+${pathToFileURL(source.dir)}`;
});
afterAll(removeRepositories, LIMIT_MS);

async function installLocally(spec) {
  const dir = temporaryFolder();
  writeFileSync(join(dir, 'package.json'), '{}');
  await npm(dir, 'install', spec);
  return join(dir, 'node_modules', '.bin');
}

async function installGlobally(spec) {
  const dir = temporaryFolder();
  await npm(dir, 'install', '--global', '--prefix', dir, spec);
  return join(dir, 'bin');
}

async function expectToWork(folder) {
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['pr-agent', 'pr-verification-agent']));
  const world = await startWorld({ serve: false, backend: 'redis' });
  const local = createRepository({ ...BASE, ...SOURCES });
  const options = { bin: join(folder, 'pr-agent'), cwd: local.dir, env: { HOME: world.dir } };
  try {
    local.commit(delivering(1));
    local.write({ 'ticket.md': `# Coupons\n\n## Acceptance criteria\n- ${CRITERIA[0]}\n` });
    const verified = await runCommand(['verify', '--ticket-file', 'ticket.md', '--base', 'HEAD~', '--json'], options);
    expect(verified.stderr).toBe('');
    expect(verified.json.verification_result.tickets[0].criteria[0].evidence[0].symbol).toBe('Cart.applyCoupon');

    const outlined = await runCommand(['symbols', ...Object.keys(SOURCES), '--json'], options);
    expect(outlined.stderr).toBe('');
    expect(outlined.json.files.map(({ symbols }) => symbols[0].name)).toEqual(['one', 'one', 'one', 'one']);

    const server = await startService(['serve'], { ...options, env: world.env });
    world.processes.push(server);
    const pull = openShop(world).openPull();
    await world.github.deliverPending({ url: `${server.url}/api/github/webhooks` });
    expect(statusesIn((await until(() => checkOn(pull))).summary)[0]).toBe('evidenced');
    expect(await runCommand(['doctor'], { ...options, env: world.env })).toMatchObject({ status: 0 });
  } finally {
    await world.close();
  }
}

test(
  'the tarball that `npm pack` makes in a fresh clone runs verify, symbols and serve',
  async () => {
    const into = temporaryFolder();
    await npm(source.dir, 'pack', '--pack-destination', into);
    await expectToWork(await installGlobally(join(into, readdirSync(into)[0])));
  },
  LIMIT_MS,
);

test('so does an install from a git URL', async () => expectToWork(await installLocally(gitUrl)), LIMIT_MS);

test(
  'a global install from a git URL works by way of `npm pack`',
  async () => {
    const into = temporaryFolder();
    const { stdout } = await npm(into, 'pack', '--silent', gitUrl);
    await expectToWork(await installGlobally(join(into, stdout.trim())));
  },
  LIMIT_MS,
);

test(
  'the Action that a release packs checks a pull request with no install or build',
  async () => {
    const folder = temporaryFolder();
    await promisify(execFile)(process.execPath, [join(ROOT, 'scripts/pack-action.js'), folder], { env });
    const world = await startWorld({ serve: false });
    try {
      const { repo, openPull } = openShop(world);
      const pull = openPull();
      expect(await runAction(world, repo, { bin: join(folder, 'bin/pr-agent.js') })).toMatchObject({ status: 0 });
      expect(statusesIn(checkOn(pull).summary)[0]).toBe('evidenced');
    } finally {
      await world.close();
    }
  },
  LIMIT_MS,
);
