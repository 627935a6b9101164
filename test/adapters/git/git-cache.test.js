import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { createGitCache } from '../../../src/adapters/git/git-cache.ts';
import { readChange } from '../../../src/adapters/git/read-change.ts';
import { startFakeGitHub } from '../../fakes/github/index.js';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { changeIn, noSymbols, numbered, pathsOf } from './support.js';

let github;
let made = 0;

beforeAll(async () => {
  github = await startFakeGitHub();
});
afterEach(() => github.faults.clear());
afterAll(async () => {
  await github.close();
  removeRepositories();
});

const noise = (bytes) => randomBytes(bytes).toString('base64');
const rangeOf = ({ baseSha, headSha }) => ({ baseSha, headSha });
const read = (range) => (repository) => readChange(repository, range, { symbols: noSymbols });
const entriesIn = (dir) => readdirSync(dir, { recursive: true }).map((name) => join(dir, name));
const filesIn = (dir) => entriesIn(dir).filter((path) => statSync(path).isFile());
const bytesIn = (dir) => filesIn(dir).reduce((sum, path) => sum + statSync(path).size, 0);
const fetches = () => github.requests.filter(({ path }) => path.endsWith('/info/refs')).length;

function setUp({ files = { 'a.txt': 'a\n' }, dir = temporaryFolder(), ...options } = {}) {
  const repo = github.createRepository(`acme/shop-${made++}`, { files });
  const token = github.personalToken('acme');
  const authorization = `Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  const remote = { name: repo.name, cloneUrl: repo.cloneUrl, authorization };
  const cache = createGitCache({ dir, maxMegabytes: 100, ...options });
  const pull = repo.openPull({ files: { 'a.txt': 'b\n' } });
  const using = (use, of = pull) => cache.withCommits(remote, rangeOf(of), of.number, use);
  const changeOf = (of = pull) => using(read(rangeOf(of)), of);
  const configure = (text) => appendFileSync(join(repo.git.directory, 'config'), text);
  github.clearLogs();
  return { repo, pull, token, remote, cache, dir, using, changeOf, configure };
}

describe('fetching', () => {
  test("a fork's change equals a local run's, in three fetches and without unneeded blobs", async () => {
    const old = Object.fromEntries([1, 2, 3, 4].map((n) => [`old/${n}`, numbered(9, `file ${n}`)]));
    const moved = Object.fromEntries([1, 2, 3, 4].map((n) => [`new/${n}`, numbered(10, `file ${n}`)]));
    const files = { ...old, '.gitattributes': 'gen/** linguist-generated\n', big: noise(200_000) };
    const { repo, dir, changeOf } = setUp({ files });
    const unneeded = { 'gen/a': noise(200_000), 'yarn.lock': noise(200_000), 'a.png': noise(200_000) };
    const gone = Object.fromEntries(Object.keys(old).map((path) => [path, null]));
    const pull = repo.openPull({ fork: true, files: { ...gone, ...moved, ...unneeded, m: { submodule: repo.tip() } } });
    const change = await changeOf(pull);
    expect(change).toEqual(await changeIn(repo.git.directory, pull.baseSha, pull.headSha));
    expect(change.files.filter(({ status }) => status === 'renamed')).toHaveLength(4);
    expect(fetches()).toBe(3);
    expect(bytesIn(dir)).toBeLessThan(50_000);
  });

  test('a commit seen before costs no fetch, and a push only its own trees and blobs', async () => {
    const files = Object.fromEntries(
      Array.from({ length: 1000 }, (_, n) => [`lib/${noise(9).replaceAll('/', '')}`, `${n}`]),
    );
    const { pull, dir, changeOf } = setUp({ files });
    await changeOf();
    const cold = bytesIn(dir);
    github.clearLogs();
    await changeOf();
    expect(fetches()).toBe(0);
    pull.push({ 'b.txt': 'b2\n' });
    expect(pathsOf(await changeOf())).toEqual(['a.txt', 'b.txt']);
    expect(fetches()).toBe(2);
    expect(bytesIn(dir) - cold).toBeLessThan(cold / 5);
  });

  test('a force push onto a newer base is read afresh', async () => {
    const { repo, pull, changeOf } = setUp();
    await changeOf();
    repo.commit({ 'base.txt': 'newer\n' });
    pull.forcePush({ 'base.txt': 'mine\n' });
    expect((await changeOf()).files).toMatchObject([{ path: 'base.txt', base: { lines: ['newer'] } }]);
  });

  test('a server that rejects filters still serves every push', async () => {
    const { pull, changeOf, configure } = setUp();
    configure('[uploadpackfilter "blob:none"]\nallow = false\n');
    await changeOf();
    pull.push({ 'b.txt': 'b2\n' });
    expect(pathsOf(await changeOf())).toEqual(['a.txt', 'b.txt']);
  });

  test('so does an old one, which knows no filters and gives only what its refs name', async () => {
    const { repo, pull, remote, changeOf, configure } = setUp();
    configure('[uploadpack]\nallowFilter = false\nallowAnySHA1InWant = false\n');
    const { baseSha } = pull;
    repo.commit({ later: 'x' });
    // Without the header that asks for protocol 2, git's server speaks the old one.
    const proxy = createServer((incoming, reply) => {
      const { 'git-protocol': _, ...headers } = incoming.headers;
      const relay = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      incoming.pipe(request(github.url + incoming.url, { method: incoming.method, headers }, relay));
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    remote.cloneUrl = `http://127.0.0.1:${proxy.address().port}/${repo.name}.git`;
    try {
      await expect(changeOf({ ...pull, headSha: '1'.repeat(40) })).rejects.toMatchObject({ transient: true });
      await changeOf();
      pull.push({ 'b.txt': 'b2\n' });
      expect(pathsOf(await changeOf({ ...pull, baseSha }))).toEqual(['a.txt', 'b.txt']);
    } finally {
      proxy.close();
    }
  });
});

describe('failures', () => {
  test('a head that the server lacks is transient, and costs nothing that was cached', async () => {
    const { pull, changeOf } = setUp();
    await changeOf();
    const early = changeOf({ ...pull, headSha: '1'.repeat(40) });
    await expect(early).rejects.toMatchObject({ transient: true, message: expect.stringContaining('commit yet') });
    github.clearLogs();
    await changeOf();
    expect(fetches()).toBe(0);
  });

  test.each([
    [401, 'unauthorized'],
    [403, 'forbidden'],
    [404, 'not-found'],
    [429, 'rate-limited'],
    [502, 'unavailable'],
    [0, 'unavailable'],
  ])('status %i is %s, in one line, and the next try works', async (status, kind) => {
    const { changeOf } = setUp();
    const fault = github.fail({ path: '/info/refs' }, { status, times: 9 });
    await expect(changeOf()).rejects.toMatchObject({ service: 'git', kind, message: expect.stringMatching(/^.+$/) });
    fault.clear();
    expect(pathsOf(await changeOf())).toEqual(['a.txt']);
  });

  test('a redirect is not followed, as the token would go with it', async () => {
    const { changeOf } = setUp();
    github.fail({ path: '/info/refs' }, { status: 301, headers: { location: `${github.url}/else/where/info/refs` } });
    await expect(changeOf()).rejects.toThrow(/has moved/);
    expect(fetches()).toBe(1);
  });

  test('a silent server is given up on', async () => {
    const { changeOf } = setUp({ timeoutSeconds: 0.3 });
    const held = github.hold({ path: '/info/refs' });
    await expect(changeOf()).rejects.toMatchObject({ transient: true, message: 'git fetch took more than 0.3 s.' });
    held.drop();
  });

  test('only full commit ids and plain HTTP addresses reach git', async () => {
    const { cache, remote, pull, changeOf } = setUp();
    await expect(changeOf({ ...pull, headSha: '--all' })).rejects.toMatchObject({ kind: 'bad-reply' });
    for (const cloneUrl of [`file://${temporaryFolder()}`, remote.cloneUrl.replace('//', '//user:secret@'), ''])
      await expect(cache.withCommits({ ...remote, cloneUrl }, rangeOf(pull), 1, read(pull))).rejects.toThrow(/HTTP/);
    expect(fetches()).toBe(0);
  });

  test('the token is in no command line and no file, during a fetch or after it', async () => {
    const { token, remote, dir, changeOf } = setUp();
    const onDisk = () => filesIn(dir).map((path) => readFileSync(path, 'latin1'));
    const held = github.hold({ path: '/git-upload-pack' });
    const change = changeOf();
    await held.arrived;
    const commands = execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' }).split('\n');
    const seen = [...commands.filter((command) => /^\S*git\b/.test(command)), ...onDisk()];
    held.release();
    await change;
    const all = [...seen, ...onDisk()].join('\n');
    expect(all).toContain(remote.cloneUrl);
    for (const secret of [token, remote.authorization.slice(6)]) expect(all.includes(secret)).toBe(false);
  });

  test("a caller's own error passes through, and its work is not repeated", async () => {
    const { using, changeOf } = setUp();
    await changeOf();
    let runs = 0;
    await expect(using(() => Promise.reject(new Error(`run ${++runs}`)))).rejects.toThrow('run 1');
  });

  test('a folder that cannot be made names the setting to fix', async () => {
    const dir = join(temporaryFolder(), 'file');
    writeFileSync(dir, '');
    await expect(setUp({ dir }).changeOf()).rejects.toThrow(/PR_AGENT_DATA_DIR/);
  });
});

describe('sharing and healing', () => {
  /** Starts another process that reads a pull request through the same folder. */
  async function otherProcess({ dir, remote }, pull) {
    const outfile = join(temporaryFolder(), 'job.cjs');
    const contents = `import { createGitCache } from './git-cache.ts'; import { readChange } from './read-change.ts';
      const { dir, remote, range } = JSON.parse(process.env.JOB), symbols = { languageOf: () => null, warm() {} };
      createGitCache({ dir, maxMegabytes: 9 }).withCommits(remote, range, 1, (r) => readChange(r, range, { symbols }));`;
    const resolveDir = fileURLToPath(new URL('../../../src/adapters/git', import.meta.url));
    await build({ stdin: { contents, resolveDir }, outfile, bundle: true, platform: 'node' });
    const env = { ...process.env, JOB: JSON.stringify({ dir, remote, range: rangeOf(pull) }) };
    const child = spawn(process.execPath, [outfile], { env, stdio: 'inherit' });
    return { child, exited: once(child, 'exit') };
  }

  test('jobs in several processes use one repository at once', async () => {
    const world = setUp();
    const pulls = [1, 2, 3, 4].map((n) => world.repo.openPull({ files: { [`f${n}`]: `${n}\n` } }));
    const others = await Promise.all(pulls.slice(0, 2).map((pull) => otherProcess(world, pull)));
    const changes = await Promise.all([...pulls, ...pulls].map((pull) => world.changeOf(pull)));
    expect(changes.flatMap(pathsOf)).toEqual(['f1', 'f2', 'f3', 'f4', 'f1', 'f2', 'f3', 'f4']);
    for (const { exited } of others) expect(await exited).toEqual([0, null]);
  });

  test('a process killed during a fetch blocks nobody, and its lease runs out', async () => {
    const world = setUp();
    const held = github.hold({ path: '/git-upload-pack' });
    const { child, exited } = await otherProcess(world, world.pull);
    await held.arrived;
    child.kill('SIGKILL');
    await exited;
    const [job] = entriesIn(world.dir).filter((path) => /jobs\/[^/]+$/.test(path));
    writeFileSync(join(job, 'shallow.lock'), '');
    expect(pathsOf(await world.changeOf())).toEqual(['a.txt']);
    held.drop();
    expect(await world.cache.prune({ maxAgeDays: 0 })).toMatchObject({ removed: 0 });
    utimesSync(job, 1, 1);
    expect(await world.cache.prune({ maxAgeDays: 0 })).toEqual({ removed: 1, bytes: 0 });
  });

  const overwrite = (path, bytes) => {
    rmSync(path);
    writeFileSync(path, bytes);
  };

  test.each([
    ['packs are cut short', '.pack', (path) => overwrite(path, 'PACK')],
    ['packs hold garbage', '.pack', (path) => overwrite(path, readFileSync(path).fill(7, 14, 30))],
    ['indexes are gone', '.idx', (path) => rmSync(path)],
  ])('a cache whose %s heals itself', async (_, ending, damage) => {
    for (const pushed of [false, true]) {
      const { pull, dir, cache, changeOf } = setUp();
      await changeOf();
      for (const path of filesIn(dir)) if (path.endsWith(ending)) damage(path);
      if (pushed) pull.push({ 'a.txt': 'c\n' });
      expect((await changeOf()).files).toMatchObject([
        { base: { lines: ['a'] }, head: { lines: [pushed ? 'c' : 'b'] } },
      ]);
      await cache.prune({ maxAgeDays: 1 });
      expect(entriesIn(dir).filter((path) => path.endsWith('objects'))).toHaveLength(1);
    }
  });
});

describe('cleaning up', () => {
  async function isCached(world) {
    github.clearLogs();
    await world.changeOf();
    return fetches() === 0;
  }

  test('past the cap, the least recently used repository goes first', async () => {
    const dir = temporaryFolder();
    const [a, b, c] = [1, 2, 3].map(() => setUp({ dir, maxMegabytes: 0.25, files: { 'a.txt': noise(100_000) } }));
    for (const world of [a, b, c, a]) await world.changeOf();
    expect(await a.cache.prune({ maxAgeDays: 1 })).toEqual({ removed: 1, bytes: bytesIn(dir) });
    expect([await isCached(a), await isCached(c), await isCached(b)]).toEqual([true, true, false]);
  });

  test('an old repository goes, but never while in use', async () => {
    const { cache, pull, dir, using } = setUp({ maxMegabytes: 0 });
    const change = await using(async (repository) => {
      await cache.prune({ maxAgeDays: 0 });
      return read(rangeOf(pull))(repository);
    });
    expect(pathsOf(change)).toEqual(['a.txt']);
    await cache.prune({ maxAgeDays: 0 });
    expect(entriesIn(dir)).toEqual([join(dir, 'v1')]);
  });

  test('removing a repository leaves none of its code, even if a job was reading it', async () => {
    const { cache, remote, pull, dir, using, changeOf } = setUp();
    await cache.remove('never/seen');
    await changeOf();
    const job = using(async (repository) => {
      await cache.remove(remote.name.toUpperCase());
      return read(rangeOf(pull))(repository);
    });
    await expect(job).rejects.toMatchObject({ transient: true });
    expect(filesIn(dir)).toEqual([]);
  });
});
