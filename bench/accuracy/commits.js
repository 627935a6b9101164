import { mkdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { AUTHOR, git } from './mirror.js';

const HASH_COMMENTS = ['.py', '.sh'];
const SLASH_COMMENTS = ['.ts', '.tsx', '.js', '.go', '.rs', '.java', '.kt', '.cs'];

/** In a case's patterns, `*` also crosses folders. */
function matches(path, pattern) {
  const pieces = pattern.split('*').map((piece) => piece.replace(/[^\w/]/g, '\\$&'));
  return new RegExp(`^${pieces.join('.*')}$`, 's').test(path);
}

function entriesOf({ repo, base, head, drop = [], exclude = [] }, mirror) {
  const fields = git(mirror.gitDir(repo), ['diff', '--raw', '-z', '-M', '--no-abbrev', base, head]).split('\0');
  const entries = [];
  while (fields.length > 1) {
    const [, mode, , blob, status] = fields.shift().split(' ');
    const from = fields.shift();
    entries.push({ mode, blob, status, from, path: status.startsWith('R') ? fields.shift() : from });
  }
  return entries.filter(({ path }) => !drop.includes(path) && !exclude.some((pattern) => matches(path, pattern)));
}

/** Every third wrong change again, with the criteria pasted into a source file: as comments and as a block in turn. */
export function pastedCases(cases, mirror) {
  const sources = [...HASH_COMMENTS, ...SLASH_COMMENTS];
  return cases
    .filter(({ kind }) => kind === 'wrong')
    .filter((_, index) => index % 3 === 0)
    .map((plain) => ({
      plain,
      target: entriesOf(plain, mirror).find(
        ({ status, path }) => /[AM]/.test(status) && sources.includes(extname(path)),
      ),
    }))
    .filter(({ target }) => target)
    .map(({ plain, target }, index) => ({
      ...plain,
      id: `${plain.id}-pasted`,
      kind: 'pasted',
      plain: plain.id,
      paste: { path: target.path, asBlock: index % 2 === 1 },
    }));
}

function withPaste(source, { path, asBlock }, criteria) {
  const lines = source.split('\n');
  const hash = HASH_COMMENTS.includes(extname(path));
  if (asBlock && extname(path) !== '.sh')
    return [...lines, hash ? '"""' : '/**', ...criteria, hash ? '"""' : '*/'].join('\n');
  const gap = lines.findIndex((line, index) => index >= lines.length >> 1 && !line.trim());
  const comments = criteria.map((criterion) => `${hash ? '#' : '//'} ${criterion}`);
  return lines.toSpliced(gap < 0 ? lines.length : gap, 0, ...comments).join('\n');
}

/** Lines `start` to `end` give way to new `lines`, or have one token swapped for another by `sub`. */
function withEdit(source, { start, end, lines, sub }) {
  const all = source.split('\n');
  const old = all.slice(start - 1, end).join('\n');
  const ending = all[0].endsWith('\r') ? '\r' : '';
  const fresh = sub ? [old.replaceAll(sub[0], () => sub[1])] : lines.map((line) => line + ending);
  return all.toSpliced(start - 1, end - start + 1, ...fresh).join('\n');
}

/** Writes a case's change as one commit on its base, in a new repository that borrows the mirror's objects. */
export function commitCase(item, criteria, mirror, gitDir) {
  mkdirSync(gitDir);
  git(gitDir, ['init', '--quiet', '--bare']);
  writeFileSync(join(gitDir, 'objects/info/alternates'), `${join(mirror.gitDir(item.repo), 'objects')}\n`);
  const entries = entriesOf(item, mirror);
  const rewrite = (path, change) => {
    const target = entries.find((entry) => entry.path === path);
    const input = change(git(gitDir, ['cat-file', 'blob', target.blob]));
    target.blob = git(gitDir, ['hash-object', '-w', '--stdin'], { input }).trim();
  };
  if (item.paste) rewrite(item.paste.path, (source) => withPaste(source, item.paste, criteria));
  // The last edit goes first, so that the others' line numbers still hold.
  for (const edit of item.edits?.toSorted((a, b) => b.start - a.start) ?? [])
    rewrite(edit.path, (source) => withEdit(source, edit));
  git(gitDir, ['read-tree', item.base]);
  const input = entries.map(({ mode, blob, from, path }) => `0 ${'0'.repeat(40)}\t${from}\0${mode} ${blob}\t${path}\0`);
  git(gitDir, ['update-index', '-z', '--index-info'], { input: input.join('') });
  const tree = git(gitDir, ['write-tree', '--missing-ok']).trim();
  return git(gitDir, [...AUTHOR, 'commit-tree', tree, '-p', item.base, '-m', 'Change']).trim();
}
