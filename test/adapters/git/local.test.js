import { existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLocalRepository, resolveRange, snapshotWorkTree } from '../../../src/adapters/git/local.ts';
import { readChange } from '../../../src/adapters/git/read-change.ts';
import { InputError } from '../../../src/domain/errors.ts';
import { createRepository, gitIn, removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { changeIn, noSymbols, pathsOf, withEnvironment } from './support.js';

afterAll(removeRepositories);

const rangeIn = async (dir, refs) => resolveRange(await openLocalRepository(dir), refs);

async function expectInputError(promise, words) {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(words);
  expect(error.message).not.toContain('\n');
}

/** A feature branch, checked out, whose base has moved on. */
function diverged(branch = 'main') {
  const repo = createRepository({ 'src/a.txt': 'a\n' }, { branch });
  repo.commit({ 'later.txt': 'later\n' });
  repo.git('checkout', '-q', '-b', 'feature', repo.first);
  return { ...repo, range: { baseSha: repo.first, headSha: repo.commit({ 'src/a.txt': 'b\n' }) } };
}

function clone(repo, ...options) {
  const dir = temporaryFolder();
  gitIn(dir, 'clone', '-q', ...options, `file://${repo.dir}`, '.');
  return dir;
}

describe('opening a repository', () => {
  test('a folder within a work tree, or a link to it, is the same repository', async () => {
    const { dir } = diverged();
    const link = join(temporaryFolder(), 'link');
    symlinkSync(join(dir, 'src'), link);
    for (const folder of [dir, join(dir, 'src'), link])
      expect(await openLocalRepository(folder)).toMatchObject({ name: dir, root: dir });
  });

  test('a bare repository has no root', async () => {
    const dir = clone(diverged(), '--bare');
    expect(await openLocalRepository(dir)).toMatchObject({ name: dir, root: null });
  });

  test('the variables that git sets for a hook do not redirect it', async () => {
    const [repo, other] = [diverged(), createRepository({ b: 'b' })];
    const range = await withEnvironment({ GIT_DIR: join(other.dir, '.git') }, () => rangeIn(repo.dir));
    expect(range).toEqual(repo.range);
  });

  test('a plain folder, an absent one and a machine without git each get their own advice', async () => {
    await expectInputError(openLocalRepository(temporaryFolder()), /is not a git repository/);
    await expectInputError(openLocalRepository(join(temporaryFolder(), 'absent')), /is not a folder/);
    const { dir } = diverged();
    const withoutGit = withEnvironment({ PATH: temporaryFolder() }, () => openLocalRepository(dir));
    await expectInputError(withoutGit, /Install git/);
  });
});

describe('the range', () => {
  test.each(['main', 'master'])('starts at the merge base with %s where there is no remote', async (branch) => {
    const repo = diverged(branch);
    expect(await rangeIn(repo.dir)).toEqual(repo.range);
  });

  test("a clone's default base is its remote's default branch, whatever its name", async () => {
    const repo = diverged('stable');
    repo.git('checkout', '-q', 'stable');
    repo.git('branch', 'main', 'feature');
    expect(await rangeIn(clone(repo), { head: 'origin/feature' })).toEqual(repo.range);
    expect(await rangeIn(clone(repo, '--bare'), { head: 'feature' })).toEqual(repo.range);
  });

  test('a linked work tree has its own HEAD, and a tag names its commit', async () => {
    const repo = diverged();
    const linked = temporaryFolder();
    repo.git('tag', '-a', '-m', 'Tag', 'v1', 'main');
    repo.git('worktree', 'add', '-q', '--detach', linked, 'feature');
    repo.git('checkout', '-q', 'main');
    expect(await rangeIn(linked, { base: 'v1' })).toEqual(repo.range);
  });

  test.each([
    [{ base: 'mian' }, /"mian" names no commit/],
    [{ head: 'main..feature' }, /names no commit/],
    [{ head: '^main' }, /names no commit/],
    [{ base: '@{upstream}' }, /names no commit/],
    [{ head: 'f'.repeat(40) }, /names no commit/],
    [{ head: '--all' }, /starts with a dash/],
    [{ base: 'a\nb' }, /is not a ref/],
  ])('%j is refused in one line', (refs, words) => expectInputError(rangeIn(diverged().dir, refs), words));

  test('unrelated histories, a shallow clone and an unknown default branch are told apart', async () => {
    const repo = diverged('stable');
    await expectInputError(rangeIn(repo.dir), /Cannot tell the default branch/);
    const shallow = clone(repo, '--depth=1', '--no-single-branch');
    await expectInputError(rangeIn(shallow, { base: 'origin/stable' }), /shallow.*--unshallow/);
    repo.git('checkout', '-q', '--orphan', 'island');
    repo.commit({}, 'Island');
    await expectInputError(rangeIn(repo.dir, { base: 'stable' }), /share no history/);
  });

  test('a repository without commits says to commit first', () =>
    expectInputError(rangeIn(createRepository().dir), /Commit first/));

  test('a partial clone is not filled behind its owner, who is told how to', async () => {
    const repo = diverged();
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const dir = clone(repo, '--filter=blob:none');
    await expectInputError(changeIn(dir, repo.range.baseSha, repo.range.headSha), /partial clone/);
  });
});

describe('a snapshot of the work tree', () => {
  async function uncommitted(dir) {
    const { repository, head, dispose } = await snapshotWorkTree(await openLocalRepository(dir));
    try {
      return await readChange(repository, await resolveRange(repository, { head }), { symbols: noSymbols });
    } finally {
      dispose();
    }
  }

  const stamps = (dir) =>
    readdirSync(dir, { recursive: true }).map((name) => [name, statSync(join(dir, name)).mtimeMs]);

  test('holds committed, staged, edited, deleted and untracked files, but no ignored ones', async () => {
    const repo = createRepository({ '.gitignore': '*.log\n', edited: 'old\n', deleted: 'gone\n', swap: 'file\n' });
    repo.git('checkout', '-q', '-b', 'feature');
    repo.commit({ committed: 'one\n' });
    repo.write({ staged: 'two\n' });
    repo.git('add', 'staged');
    repo.write({ edited: 'new\n', deleted: null, swap: null, 'swap/in': 'folder\n', 'new/ü "b".txt': 'three\n' });
    repo.write({ 'debug.log': 'x', '.git/info/exclude': 'private\n', private: 'x', 'nested/file': 'x' });
    repo.git('init', '-q', 'nested');
    const change = await uncommitted(join(repo.dir, 'new'));
    expect(change.files.map(({ path, status }) => `${status} ${path}`)).toEqual([
      'added committed',
      'removed deleted',
      'modified edited',
      'added new/ü "b".txt',
      'added staged',
      'removed swap',
      'added swap/in',
    ]);
    expect((await uncommitted(repo.dir)).headSha).toBe(change.headSha);
  });

  test('writes nothing to the repository, leaves nothing behind, and runs no filter, monitor or hook', async () => {
    const repo = createRepository({ '.gitattributes': '* filter=spy\n', 'a.txt': 'a\n', 'same.txt': 'same\n' });
    const [tools, scratch] = [temporaryFolder(), temporaryFolder()];
    const spy = join(tools, 'post-index-change');
    writeFileSync(spy, `#!/bin/sh\ntouch ${tools}/ran\ncat\n`, { mode: 0o755 });
    repo.git('config', 'filter.spy.clean', spy);
    repo.git('config', 'core.fsmonitor', spy);
    repo.git('config', 'core.hooksPath', tools);
    repo.write({ 'a.txt': 'b\n', 'copy.txt': 'same\n' });
    const before = stamps(repo.dir);
    const snapshot = await snapshotWorkTree({ ...(await openLocalRepository(repo.dir)), scratch });
    const range = await resolveRange(snapshot.repository, { head: snapshot.head });
    expect(pathsOf(await readChange(snapshot.repository, range, { symbols: noSymbols }))).toEqual([
      'a.txt',
      'copy.txt',
    ]);
    snapshot.dispose();
    expect(existsSync(join(tools, 'ran'))).toBe(false);
    expect(stamps(repo.dir)).toEqual(before);
    expect(readdirSync(scratch)).toEqual([]);
  });

  test.each([['--no-sparse-index'], ['--sparse-index']])(
    'files outside a sparse checkout (%s) are not taken for deleted',
    async (option) => {
      const repo = createRepository({ 'in/a': 'a\n', 'out/b': 'b\n' });
      repo.git('sparse-checkout', 'set', '--cone', option, 'in');
      repo.write({ 'in/a': 'changed\n' });
      expect(pathsOf(await uncommitted(repo.dir))).toEqual(['in/a']);
    },
  );

  test('a bare repository has none', async () => {
    const repository = await openLocalRepository(clone(diverged(), '--bare'));
    await expectInputError(snapshotWorkTree(repository), /bare repository/);
  });
});
