import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { followLines } from '../../../../src/adapters/git/history/follow-lines.ts';
import { ownChange } from '../../../../src/adapters/git/history/own-change.ts';
import { scratchCommitsOver } from '../../../../src/adapters/git/history/scratch-commit.ts';
import { openLocalRepository } from '../../../../src/adapters/git/local.ts';
import { readGit } from '../../../../src/adapters/git/run/ask-git.ts';
import { diffTrees, listTree } from '../../../../src/adapters/git/run/trees.ts';
import { createRepository, removeRepositories } from '../../../support/git-repository.js';

afterAll(removeRepositories);

const WORDS = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot'];
const text = (...lines) => `${lines.flat().join('\n')}\n`;
const own = (files) => ({ files, own: true });
const other = (files) => ({ files });

/** The lines and file names of what the own commits have left at the end, and the lines that others changed. */
async function left(start, ...commits) {
  const { dir, first, commit } = createRepository(start);
  const repository = await openLocalRepository(dir);
  const steps = [];
  let sha = first;
  for (const { files, own: isOwn } of commits) {
    const range = { baseSha: sha, headSha: commit(files) };
    if (isOwn) steps.push({ range, differences: await diffTrees(repository, range, []) });
    sha = range.headSha;
  }
  const objects = () => readdirSync(join(dir, '.git', 'objects'), { recursive: true });
  const before = objects();
  const { undo, lost } = await ownChange(repository, steps, { sha, items: await listTree(repository, sha) });
  const withScratchCommit = await scratchCommitsOver(repository);
  const patch = await withScratchCommit(sha, undo, (scratch, base) =>
    readGit(scratch, ['diff-tree', '-p', '-M', base, sha]),
  );
  expect(objects()).toEqual(before);
  return {
    diff: patch.split('\n').filter((line) => /^(?:[-+](?![-+])|rename |Binary )/.test(line)),
    lost: lost.map((line) => `${line.fate} ${line.text}`).sort(),
  };
}

test("another commit's lines in between and afterwards, even in the same file, are no part of the change", async () => {
  const found = await left(
    { 'a.txt': text(WORDS) },
    own({ 'a.txt': text('one', WORDS.slice(1)) }),
    other({ 'a.txt': text('one', 'theirs', WORDS.slice(1)), 'b.txt': text('theirs too') }),
    own({ 'a.txt': text('one', 'theirs', WORDS.slice(1), 'two'), 'é "c".txt': text('three') }),
    other({ 'a.txt': text('top', 'one', 'theirs', WORDS.slice(1), 'two') }),
  );
  expect(found).toEqual({ diff: ['-alpha', '+one', '+two', '+three'], lost: [] });
});

test('what one of its commits adds and another takes back is neither changed nor lost', async () => {
  const found = await left(
    { 'a.txt': text(WORDS) },
    own({ 'a.txt': text(WORDS, 'draft'), 'gone.txt': text('trial') }),
    own({ 'a.txt': text(WORDS, 'final version'), 'gone.txt': null }),
  );
  expect(found).toEqual({ diff: ['+final version'], lost: [] });
});

test('a revert by someone else leaves nothing, however alike the two lines are', async () => {
  const start = { 'a.txt': text('days = 30', WORDS) };
  const found = await left(start, own({ 'a.txt': text('days = 60', WORDS) }), other(start));
  expect(found).toEqual({ diff: [], lost: ['removed days = 60'] });
});

test('its lines are followed through a rename, new line ends and a formatter', async () => {
  const found = await left(
    { 'a.txt': text(WORDS) },
    own({ 'a.txt': text(WORDS, 'pay(cart,coupon)') }),
    other({ 'a.txt': null, 'b.txt': text(WORDS, 'pay(', '  cart, coupon)').replaceAll('\n', '\r\n') }),
  );
  expect(found).toEqual({ diff: expect.arrayContaining(['+pay(\r']), lost: ['edited pay(cart,coupon)'] });
});

test('code that someone else put in the place of its own is not credited to it', async () => {
  const found = await left(
    { 'a.txt': text(WORDS) },
    own({ 'a.txt': text(WORDS, 'throw new Error("later")'), 'b.txt': text('deleted by others') }),
    other({ 'a.txt': text(WORDS, 'return coupons.get(code)'), 'b.txt': null }),
  );
  expect(found).toEqual({ diff: [], lost: ['removed deleted by others', 'replaced throw new Error("later")'] });
});

test('its own renames, deletions and binary files stay in the change', async () => {
  const found = await left(
    { 'a.txt': text(WORDS), 'old.txt': text('obsolete') },
    own({ 'a.txt': null, 'b.txt': text(WORDS), 'old.txt': null }),
    own({ 'logo.png': Buffer.from([0, 1, 2]) }),
    other({ 'b.txt': text(WORDS, 'theirs') }),
  );
  const binary = 'Binary files /dev/null and b/logo.png differ';
  expect(found.diff).toEqual(['rename from a.txt', 'rename to b.txt', binary, '-obsolete']);
});

test('wherever others insert lines, the lines that are followed are the ones that were added', () => {
  const kinds = fc.array(fc.constantFrom('old', 'own', 'other'), { maxLength: 30 });
  const property = fc.property(kinds, (all) => {
    const lines = all.map((kind, index) => `${kind} ${index}`);
    const without = (some, kind) => some.filter((line) => !line.startsWith(kind));
    const adding = (after, kind) => ({
      before: without(after, kind),
      after,
      hunks: after.flatMap((line, index) => {
        const baseStart = without(after.slice(0, index), kind).length;
        return line.startsWith(kind) ? { baseStart, baseCount: 0, headStart: index + 1, headCount: 1 } : [];
      }),
    });
    const { added } = followLines(adding(without(lines, 'other'), 'own'), adding(lines, 'other'));
    expect(added.map((index) => lines[index])).toEqual(lines.filter((line) => line.startsWith('own')));
  });
  fc.assert(property, { seed: 1 });
});
