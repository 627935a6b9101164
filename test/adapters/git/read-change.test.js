import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { createRepository, removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { changeIn, changeOf, numbered, pathsOf, withEnvironment } from './support.js';

afterAll(removeRepositories);

const hunk = (baseStart, baseCount, headStart, headCount) => ({ baseStart, baseCount, headStart, headCount });
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const BINARY = Buffer.from([1, 0, 2, 0, 0, 3, 10]);

describe('files', () => {
  test('added, modified, removed and renamed files come with their hunks', async () => {
    const change = await changeOf(
      { edit: numbered(9), gone: 'x\ny\n', 'old/moved': numbered(9, 'm'), 'old/same': 'same\n', kept: 'k\n' },
      {
        edit: `top\n${numbered(9).replace('line 3\n', '').replace('line 5', 'five')}`,
        gone: null,
        new: 'n\n',
        old: null,
        'new folder/other name': numbered(10, 'm'),
        'new folder/same': 'same\n',
      },
    );
    expect(change.files.map(({ path, status, base, hunks }) => [path, status, base?.path, hunks])).toEqual([
      ['edit', 'modified', 'edit', [hunk(0, 0, 1, 1), hunk(3, 1, 3, 0), hunk(5, 1, 5, 1)]],
      ['gone', 'removed', 'gone', [hunk(1, 2, 0, 0)]],
      ['new', 'added', undefined, [hunk(0, 0, 1, 1)]],
      ['new folder/other name', 'renamed', 'old/moved', [hunk(9, 0, 10, 1)]],
      ['new folder/same', 'renamed', 'old/same', []],
    ]);
    expect(change.treePaths).toEqual(['edit', 'kept', 'new', 'new folder/other name', 'new folder/same']);
    expect(change).toMatchObject({ ignored: [], unread: [], degraded: false });
  });

  test('any character may stand in a path, and any line in a file', async () => {
    const paths = ['--all', ':(glob)*', 'a "quoted" b/c', 'back\\slash', 'new\nline', 'tab\there', 'größe/日本語.txt'];
    const lines = 'diff --git a/base/0 b/head/1\n@@ -1 +1 @@\n-- a\n++ b\n\\ No newline\n';
    const all = (text) => Object.fromEntries(paths.map((path) => [path, text]));
    const change = await changeOf(all('one\n'), all(`one\n${lines}`));
    expect(pathsOf(change)).toEqual(paths.toSorted());
    for (const file of change.files) expect(file.hunks).toEqual([hunk(1, 0, 2, 5)]);
  });

  test('binary files, symlinks, submodules, empty files and modes are known without lines', async () => {
    const repo = createRepository({ 'run.sh': 'true\n', link: 'was text\n', data: 'was text too\n' });
    repo.write({ link: null, data: BINARY, 'logo.png': 'whatever', empty: '' });
    symlinkSync('run.sh', join(repo.dir, 'link'));
    chmodSync(join(repo.dir, 'run.sh'), 0o755);
    repo.git('add', '--all');
    repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`);
    repo.git('commit', '-qm', 'Change');
    const { files } = await changeIn(repo.dir, repo.first, repo.git('rev-parse', 'HEAD'));
    expect(Object.fromEntries(files.map((file) => [file.path, file.content]))).toEqual({
      data: 'binary',
      empty: 'text',
      link: 'symlink',
      'logo.png': 'binary',
      module: 'submodule',
      'run.sh': 'text',
    });
    for (const file of files) expect(file).toMatchObject({ hunks: [], symbols: [] });
  });

  test('a new encoding, BOM or line end is no change, and hides none', async () => {
    const text = 'größe\nzwei\ndrei\n';
    const crlf = text.replaceAll('\n', '\r\n');
    const saved = { crlf, bom: `\uFEFF${text}`, le: utf16(crlf), be: utf16(text).swap16(), cut: text.trim() };
    const before = Object.fromEntries([...Object.keys(saved), 'latin', 'edited'].map((path) => [path, text]));
    const edited = utf16(crlf.replace('zwei', 'two'));
    const { files } = await changeOf(before, { ...saved, latin: Buffer.from(text, 'latin1'), edited });
    expect(files).toMatchObject([
      { path: 'edited', content: 'text', hunks: [hunk(2, 1, 2, 1)], head: { lines: ['größe', 'two', 'drei'] } },
    ]);
  });

  test('only a line feed ends a line, as for git', async () => {
    const { files } = await changeOf({ a: 'a\rb\u2028c\n' }, { a: 'a\rb\u2028c\nd\n' });
    expect(files[0].hunks).toEqual([hunk(1, 0, 2, 1)]);
  });

  test('hunks mark the very lines that git diff does', async () => {
    const text = fc.array(fc.constantFrom('', '}', 'a {', '  b', '  c', '-d', '+e'), { maxLength: 60, size: 'max' });
    const edits = fc.sample(fc.tuple(text, text, text, text), { seed: 7, numRuns: 150 });
    const filesOf = (side) =>
      Object.fromEntries(edits.map((e, n) => [`f${n}`, [n, ...e[2], ...e[side], ...e[3], ''].join('\n')]));
    const repo = createRepository(filesOf(0));
    const head = repo.commit(filesOf(1));
    const { files } = await changeIn(repo.dir, repo.first, head);
    const patches = repo.git('diff', '-U999', repo.first, head).split(/^diff --git .*\n(?:.*\n){4}/m);
    expect(files.length).toBe(patches.length - 1);
    for (const [index, { hunks }] of files.entries()) {
      const lines = patches[index + 1].split('\n');
      const marked = (sign, other) =>
        lines.filter((l) => l[0] !== other).flatMap((l, n) => (l[0] === sign ? n + 1 : []));
      const span = (start, count) => Array.from({ length: count }, (_, n) => start + n);
      expect(hunks.flatMap((h) => span(h.headStart, h.headCount))).toEqual(marked('+', '-'));
      expect(hunks.flatMap((h) => span(h.baseStart, h.baseCount))).toEqual(marked('-', '+'));
    }
  });

  test("the user's config, attributes and replaced objects change nothing", async () => {
    const repo = createRepository({ a: numbered(9), old: numbered(9, 'o') });
    const head = repo.commit({ a: numbered(9).replace(/[24]/g, 'x'), old: null, new: numbered(10, 'o') });
    const plain = await changeIn(repo.dir, repo.first, head);
    const config = `[diff]\nrenames = false\nalgorithm = patience\nnoprefix = true\ninterHunkContext = 9\nexternal = false
      [diff "up"]\ntextconv = false\n[color]\nui = always\n[core]\nautocrlf = true\nbigFileThreshold = 1\n`;
    repo.write({ '.git/info/attributes': '* diff=up linguist-generated\n', '.gitattributes': '* binary\n' });
    repo.write({ '.git/more': config, '.gitconfig': config });
    repo.git('config', 'include.path', 'more');
    repo.git('replace', head, repo.first);
    const variables = { HOME: repo.dir, GIT_DIFF_OPTS: '-u9', GIT_LITERAL_PATHSPECS: '1', TMPDIR: temporaryFolder() };
    expect(await withEnvironment(variables, () => changeIn(repo.dir, repo.first, head))).toEqual(plain);
  });

  test('exclude takes glob patterns from the top of the repository', async () => {
    const after = { 'a.md': 'a', 'docs/b.md': 'b', 'tasks/c': 'c', 'tasks/deep/d': 'd', 'x/gen/e': 'e', 'old/f': 'f' };
    const change = await changeOf({ keep: '' }, after, { exclude: ['*.md', './tasks/*', '**/gen/**', 'old', ''] });
    expect(pathsOf(change)).toEqual(['docs/b.md', 'tasks/deep/d']);
  });
});

describe('ignored files', () => {
  const banner = '// Code generated by protoc. DO NOT EDIT.\npackage api\n';

  test('lockfiles, generated, minified and vendored files use up no limit', async () => {
    const noise = {
      'api.go': banner + numbered(5000),
      'app.js': 'f();'.repeat(1000),
      'node_modules/a/index.js': 'a',
      'package-lock.json': numbered(500),
      'vendor/b/b.go': 'b',
    };
    const limits = { maxFiles: 1, maxFileBytes: 100, maxTotalBytes: 100 };
    const change = await changeOf({ keep: '' }, { ...noise, 'z.go': 'package z\n' }, { limits });
    expect(change).toMatchObject({ files: [{ path: 'z.go' }], ignored: Object.keys(noise), unread: [] });
  });

  test("the base's attributes decide, the nearest last", async () => {
    const change = await changeOf(
      {
        '.gitattributes': '*.api.ts linguist-generated=true\nvendor/ours/** -linguist-vendored\n',
        'web/.gitattributes': '/own.api.ts linguist-generated=false\n',
      },
      { 'web/a.api.ts': 'a', 'web/own.api.ts': 'b', 'vendor/ours/c.go': 'c' },
    );
    expect(change.ignored).toEqual(['web/a.api.ts']);
    expect(pathsOf(change)).toEqual(['vendor/ours/c.go', 'web/own.api.ts']);
  });

  test.each([[[]], [['.gitattributes']]])('a change cannot hide its own files (excluding %j)', async (exclude) => {
    const after = { '.gitattributes': '* linguist-generated -diff\n', 'a.go': banner, 'b.go': 'b\n' };
    const change = await changeOf({ 'a.go': 'package api\n' }, after, { exclude });
    expect(change.ignored).toEqual([]);
    expect(pathsOf(change)).toEqual(expect.arrayContaining(['a.go', 'b.go']));
  });
});

describe('limits', () => {
  const after = { 'a.md': 'ten bytes\n', 'b.py': 'x'.repeat(200_000), 'c.py': 'ten bytes\n' };

  test.each([
    [{ maxFileBytes: 100 }, ['a.md', 'c.py'], [{ path: 'b.py', cause: 'the file is larger than 100 bytes' }]],
    [{ maxFiles: 2 }, ['b.py', 'c.py'], [{ path: 'a.md', cause: 'the change has more than 2 files' }]],
    [{ maxTotalBytes: 20 }, ['a.md', 'c.py'], [{ path: 'b.py', cause: 'the change is larger than 20 bytes' }]],
  ])('past %j a file goes unread, with the cause', async (limits, read, unread) => {
    const change = await changeOf({ keep: '' }, after, { limits });
    expect(pathsOf(change)).toEqual(read);
    expect(change).toMatchObject({ unread, degraded: false });
  });

  test('a large binary file is still known by its name', async () => {
    const change = await changeOf({ keep: '' }, { blob: Buffer.alloc(300_000) }, { limits: { maxFileBytes: 100 } });
    expect(change).toMatchObject({ files: [{ path: 'blob', content: 'binary' }], unread: [] });
  });

  test('3,000 files are all read by default, and none is lost past a lower limit', async () => {
    const repo = createRepository({ keep: '' });
    const head = repo.commit(
      Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`f${1000 + n}`, `${n % 9}\n`])),
    );
    const change = await changeIn(repo.dir, repo.first, head);
    expect(change.files).toHaveLength(3000);
    expect(change.files.at(-1).head.lines).toEqual([String(2999 % 9)]);
    const cut = await changeIn(repo.dir, repo.first, head, { limits: { maxFiles: 10 } });
    expect([cut.files.length, cut.unread.length]).toEqual([10, 2990]);
  });
});

test('the files hash survives a rebase, but no change to a line, a path or a binary file', async () => {
  const hashOf = async (top, { path = 'a', line = 'new', image = 'one' } = {}) => {
    const before = { [path]: top + numbered(5), 'yarn.lock': top };
    const after = { [path]: `${top}${numbered(5)}${line}\n`, 'yarn.lock': `${top}x`, 'a.png': image };
    return (await changeOf(before, after)).filesHash;
  };
  const hash = await hashOf('');
  expect(await hashOf('moved down\n')).toBe(hash);
  for (const other of [{ path: 'b' }, { line: 'other' }, { image: 'two' }])
    expect(await hashOf('', other)).not.toBe(hash);
});
