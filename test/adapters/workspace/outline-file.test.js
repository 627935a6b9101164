import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outlineFile } from '../../../src/adapters/workspace/outline-file.ts';
import { openWorkspace } from '../../../src/adapters/workspace/workspace.ts';
import { InputError } from '../../../src/domain/errors.ts';
import { createRepository, gitIn, temporaryFolder } from '../../support/git-repository.js';
import { cleanUp, names, openService } from '../../symbols/support.js';

const service = openService();
const repository = createRepository({ 'src/cart.py': 'def old(): pass\n' });
const sibling = `${repository.dir}-private`;
const outline = async (path, ref, dir = repository.dir) =>
  outlineFile(service, await openWorkspace(dir), { path, ref });

beforeAll(() => {
  mkdirSync(sibling);
  writeFileSync(join(sibling, 'secret.py'), 'def secret(): pass\n');
  symlinkSync(join(sibling, 'secret.py'), join(repository.dir, 'out.py'));
  symlinkSync(sibling, join(repository.dir, 'outside'));
  symlinkSync('src/cart.py', join(repository.dir, 'in.py'));
  symlinkSync('loop.py', join(repository.dir, 'loop.py'));
  repository.git('tag', 'v1');
  repository.commit({
    'src/cart.py': 'def committed(): pass\n',
    'big.py': '#'.repeat(10 * 2 ** 20 + 1),
    'image.py': Buffer.from([137, 80, 78, 71, 0, 0, 0, 13, 255, 1, 2]),
    'notes.xyz': 'words',
    '..dots/[a] ü*.py': 'def odd(): pass\n',
  });
  repository.write({ 'src/cart.py': 'def edited(): pass\n' });
  execFileSync('mkfifo', [join(repository.dir, 'pipe.py')]);
});

afterAll(async () => {
  rmSync(sibling, { recursive: true });
  await cleanUp();
});

test.each([
  [undefined, 'edited'],
  ['HEAD', 'committed'],
  ['v1', 'old'],
  ['main~1', 'old'],
])('at the ref %s, the file holds %s', async (ref, name) => {
  expect(await outline('src/cart.py', ref)).toMatchObject({ file_path: 'src/cart.py', symbols: [{ name }] });
});

test('a bare repository is read at HEAD', async () => {
  const bare = temporaryFolder();
  gitIn(bare, 'clone', '--quiet', '--bare', repository.dir, '.');
  expect(names(await outline('src/cart.py', undefined, bare))).toEqual(['committed']);
});

test('a folder outside git has files but no refs', async () => {
  expect(names(await outline('secret.py', undefined, sibling))).toEqual(['secret']);
  await expect(outline('secret.py', 'HEAD', sibling)).rejects.toThrow('is not a git repository');
});

test('a path may be absolute, roundabout, odd, or a link that stays inside', async () => {
  for (const path of [join(repository.dir, 'src/cart.py'), './src/../src/cart.py', 'in.py'])
    expect(names(await outline(path))).toEqual(['edited']);
  for (const ref of [undefined, 'HEAD']) expect(names(await outline('..dots/[a] ü*.py', ref))).toEqual(['odd']);
});

test("an edit is seen although the file's time and size stay the same", async () => {
  const file = join(repository.dir, 'same.py');
  const write = (text) => {
    writeFileSync(file, text);
    utimesSync(file, 1000, 1000);
    return [statSync(file).size, statSync(file).mtimeMs];
  };
  const before = write('def one(): pass\n');
  await outline('same.py');
  expect(await outline('same.py')).toMatchObject({ source: 'cache', symbols: [{ name: 'one' }] });
  expect(write('def two(): pass\n')).toEqual(before);
  expect(await outline('same.py')).toMatchObject({ source: 'lsp', symbols: [{ name: 'two' }] });
});

test.each([
  ['UTF-16', Buffer.from('\uFEFF# é\ndef größe(): pass\n', 'utf16le')],
  ['Latin-1', Buffer.from('# é\ndef größe(): pass\n', 'latin1')],
  ['carriage returns alone', '# é\rdef größe(): pass\r'],
])('a file in %s is read', async (_, bytes) => {
  repository.write({ 'coded.py': bytes });
  expect((await outline('coded.py')).symbols).toMatchObject([{ name: 'größe', range: { start: { line: 1 } } }]);
});

const anyRef = [
  ['a path that climbs out', `../${sibling.split('/').at(-1)}/secret.py`, 'is outside the repository'],
  ['a sibling folder with the same prefix', join(sibling, 'secret.py'), 'is outside the repository'],
  ['a file over 10 MB', 'big.py', 'the limit is 10 MB'],
  ['a binary file', 'image.py', 'is a binary file'],
  ['an unknown language', 'notes.xyz', 'unsupported language'],
  ['a folder', 'src', 'is not a file'],
  ['an empty path', '', 'is not a path'],
  ['a path with a null byte', 'src/cart.py\0', 'is not a path'],
];

test.each([
  ...anyRef,
  ...anyRef.map(([what, path, message]) => [`${what} at a ref`, path, message, 'HEAD']),
  ['a link to a file outside', 'out.py', 'a link to a place outside the repository'],
  ['a link to a folder outside', 'outside/secret.py', 'a link to a place outside the repository'],
  ['a link at a ref', 'out.py', 'is a symbolic link', 'HEAD'],
  ['a link to itself', 'loop.py', 'cannot be read (ELOOP)'],
  ['a named pipe', 'pipe.py', 'is not a file'],
  ['an absent file', 'src/none.py', 'does not exist'],
  ['a file that is absent at the ref', 'in.py', 'is not a file at v1', 'v1'],
  ['an unknown ref', 'src/cart.py', 'no-such-ref', 'no-such-ref'],
  ['a ref that looks like an option', 'src/cart.py', '--all', '--all'],
])('%s gets a one-line error', async (...[, path, message, ref]) => {
  const error = await outline(path, ref).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain('\n');
});
