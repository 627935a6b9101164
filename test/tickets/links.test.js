import { casesOf } from './cases.js';
import { linkingsOf, linksIn } from './linking.js';

const pull = (parts) => ({ repository: 'a/b', title: 'Renew', body: '', branch: 'renew', subjects: [], ...parts });
const keys = (parts, settings) => linksIn(pull(parts), settings).map(({ key }) => key);

test.each(casesOf('links'))('$id: $trap', ({ repo, commits, projects, expect: wanted, title, body, branch }) => {
  const found = keys({ repository: repo, title, body, branch, subjects: commits }, { projects });
  expect(found.toSorted()).toEqual(wanted.toSorted());
});

test.each([
  ['title', { title: 'LIB-1 Renew', branch: 'lib-1' }],
  ['branch', { branch: 'lib-1', body: 'Fixes LIB-1' }],
  ['keyword', { body: 'Fixes LIB-1' }],
  ['url', { body: 'https://jira.example.com/browse/LIB-1' }],
  ['body', { body: 'Ticket: LIB-1' }],
  ['commit', { subjects: ['LIB-1 renew'] }],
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
  expect(keys({ subjects: [1, 2, 3, 4, 5, 6].map((n) => `LIB-${n} work`) })).toEqual([]);
});

test('a key of a project that is not mapped is told apart from a standard', () => {
  expect(linkingsOf(pull({ title: 'HR-12: use UTF-8', branch: 'LIB-1-SHA-256' }))[0].unmapped).toEqual(['HR-12']);
});
