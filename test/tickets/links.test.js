import { casesOf } from './cases.js';
import { linkingsOf, linksIn } from './linking.js';

const pull = (parts) => ({ repository: 'a/b', title: 'Renew', body: '', branch: 'renew', messages: [], ...parts });
const keys = (parts, settings) => linksIn(pull(parts), settings).map(({ key }) => key);

test.each(casesOf('links'))('$id: $trap', ({ repo, commits, projects, expect: wanted, title, body, branch }) => {
  const found = keys({ repository: repo, title, body, branch, messages: commits }, { projects });
  expect(found.toSorted()).toEqual(wanted.toSorted());
});

test.each([
  ['title', { title: 'LIB-1 Renew', branch: 'lib-1' }],
  ['branch', { branch: 'lib-1', body: 'Fixes LIB-1' }],
  ['keyword', { body: 'Fixes LIB-1' }],
  ['url', { body: 'https://jira.example.com/browse/LIB-1' }],
  ['body', { body: 'Ticket: LIB-1' }],
  ['commit', { messages: ['LIB-1 renew'] }],
])('a link says that it came from the %s', (via, parts) => {
  expect(linksIn(pull(parts))).toEqual([{ key: 'LIB-1', source: 'jira', via, partial: false }]);
});

test('"part of" marks the link wherever else it is named', () => {
  expect(linksIn(pull({ title: 'LIB-1 Renew', body: 'Part of LIB-1' }))).toMatchObject([{ partial: true }]);
});

test("a repository's own phrase links, and is no pattern", () => {
  expect(keys({ body: 'Behebt #4' })).toEqual([]);
  expect(keys({ body: 'Behebt #4' }, { phrases: ['(', 'behebt'] })).toEqual(['a/b#4']);
});

test("an issue's address counts only on our own GitHub host", () => {
  const body = 'Fixes https://git.example.com/a/b/issues/4';
  expect(keys({ body })).toEqual([]);
  expect(keys({ body }, { githubHost: 'git.example.com' })).toEqual(['a/b#4']);
});

test('commits that name more than five tickets link none', () => {
  expect(keys({ messages: [1, 2, 3, 4, 5, 6].map((n) => `LIB-${n} work`) })).toEqual([]);
});

test('a key of a project that is not mapped is told apart from a standard', () => {
  expect(linkingsOf(pull({ title: 'HR-12: use UTF-8', branch: 'LIB-1-SHA-256' }))[0].unmapped).toEqual(['HR-12']);
});

test.each([
  [{ title: '~~LIB-1~~ LIB-2 Renew' }, ['LIB-2']],
  [{ title: 'LIB-2 Renew (was LIB-1)' }, ['LIB-2']],
  [{ title: 'Renew (LIB-2, not LIB-1)' }, ['LIB-2']],
  [{ body: '~~Fixes LIB-1~~ Fixes LIB-2' }, ['LIB-2']],
  [{ body: 'Ticket: <del>LIB-1</del> LIB-2' }, ['LIB-2']],
  [{ body: 'Ticket: ~[LIB-1](https://jira.example.com/browse/LIB-1)~ LIB-2' }, ['LIB-2']],
  [{ body: '~~Fixes LIB-1~~' }, []],
  [{ body: 'This is LIB-2, not LIB-1.' }, ['LIB-2']],
  [{ body: 'Not LIB-1 but LIB-2.' }, ['LIB-2']],
  [{ body: 'LIB-1 should be LIB-2.' }, ['LIB-2']],
  [{ body: 'The branch says LIB-1, but this is really LIB-2.' }, ['LIB-2']],
  [{ body: 'LIB-1 in the branch name is a typo. The correct ticket is LIB-2.' }, ['LIB-2']],
  [{ body: 'Moved from LIB-1 to LIB-2.' }, ['LIB-2']],
  [{ body: 'Closes LIB-2. Please ignore the branch name.' }, ['LIB-2']],
  [{ body: 'Correction: this belongs under LIB-2.' }, ['LIB-2']],
  [{ title: 'LIB-2 Renew', body: 'The branch has the old number, LIB-1.' }, ['LIB-2']],
  [{ body: 'Fixes a typo: the limit should be 10.' }, ['LIB-1']],
  [{ body: 'LIB-1 is the wrong ticket.' }, []],
  [{ body: '- ~~Add a test for LIB-1~~ done' }, ['LIB-1']],
  [{ body: 'LIB-1 was wrong about the fee, so I asked.' }, ['LIB-1']],
  [{ body: 'Takes ~5 ms for LIB-1, down from ~9 ms.' }, ['LIB-1']],
  [{ body: 'Also fixes LIB-2.' }, ['LIB-1', 'LIB-2']],
])('with LIB-1 in the branch and a commit, %j links %j', (parts, wanted) => {
  expect(keys({ branch: 'lib-1-renew', messages: ['LIB-1 renew'], ...parts })).toEqual(wanted);
});

test.each([
  ['Renew\n\nRefs: LIB-1\nSigned-off-by: Dev <dev@example.com>', ['LIB-1']],
  ['Renew\r\n\r\nIssue-ID: LIB-1', ['LIB-1']],
  ['Renew\n\nA loan can now be renewed twice without going to the desk\nCloses #4', ['a/b#4']],
  ['Renew\n\nThe limit on renewals was dropped by accident during the work on\nLIB-1.', []],
  ['Renew\n\nThis is only the groundwork for renewals, and so it does not\nfix LIB-1.', []],
  ['Pin the runner\n\nhttps://github.com/actions/runner/issues/12', []],
  ['LIB-1 Renew\n\nRefs: LIB-2', ['LIB-1']],
  ['Revert "Renew"\n\nFixes LIB-1', []],
])('the commit %j links %j', (message, wanted) => {
  expect(keys({ messages: [message] })).toEqual(wanted);
});

test.each([
  'Resolves ticket - #4',
  '**Closes issue(s):** #4',
  'Fixes the following issue: #4',
  'Issue addressed: #4',
  '### Fixed issues\n#4',
  '## 1. The ticket\n\n* #4',
  'Relevant issue\n---\n#4',
  '## What issue does this fix?\n#4',
])('%j links the issue', (body) => {
  expect(keys({ body })).toEqual(['a/b#4']);
});

test('a line that skips a key unlinks it even from the title, and a sentence about ignoring one does not', () => {
  const named = { title: 'LIB-1 Renew', branch: 'lib-1', messages: ['LIB-1 renew'] };
  expect(keys({ ...named, body: 'skip LIB-1' })).toEqual([]);
  expect(keys({ ...named, body: 'Ignore LIB-1 comments about fees.' })).toEqual(['LIB-1']);
});
