import { useGitHub } from './setting.js';

const t = useGitHub();

test("a transferred issue is read where it lives, with that repository's privacy", async () => {
  const docs = t.fake.createRepository('acme/docs', { private: false });
  docs.openIssue();
  const issue = t.repo.openIssue({ title: 'Coupons', body: 'Text' });
  expect(await t.api.issue(1)).toMatchObject({ repository: 'acme/shop', repositoryIsPrivate: true, number: 1 });
  issue.transfer(docs);
  expect(await t.api.issue(1)).toMatchObject({
    repository: 'acme/docs',
    repositoryIsPrivate: false,
    number: 2,
    raw: { title: 'Coupons', body: 'Text' },
  });
});

test('a pull request, and an issue that is deleted, hidden or absent, are not found', async () => {
  t.repo.openPull();
  t.repo.openIssue().delete();
  t.repo.openIssue().transfer(t.fake.createRepository('other/secret'));
  for (const number of [1, 2, 3, 4]) await expect(t.api.issue(number)).rejects.toMatchObject({ kind: 'not-found' });
});

test("an issue's history has each body with its editor, oldest first, and the last reopening", async () => {
  t.fake.maxPageSize = 2;
  const issue = t.repo.openIssue({ body: 'one', author: 'ann' });
  expect(await t.api.issueHistory(1)).toEqual({ revisions: [], reopenedAt: null });
  issue.edit({ body: 'two', by: 'bob' });
  issue.edit({ body: 'three', by: 'tidy[bot]' });
  issue.close();
  issue.reopen();
  expect(await t.api.issueHistory(1)).toMatchObject({
    revisions: [
      { editor: 'ann', body: 'one', at: issue.createdAt },
      { editor: 'bob', body: 'two' },
      { editor: 'tidy[bot]', body: 'three' },
    ],
    reopenedAt: issue.timeline.at(-1).at,
  });
});

test('closing issues include those in other repositories and those linked in the sidebar', async () => {
  t.fake.maxPageSize = 2;
  t.repo.openIssue();
  t.fake.createRepository('acme/docs').openIssue();
  const pull = t.repo.openPull({ body: 'Fixes #1, closes acme/docs#1' });
  pull.linkIssue(t.repo.openIssue());
  expect(await t.api.closingIssues(pull.number)).toEqual(['acme/shop#1', 'acme/docs#1', 'acme/shop#3']);
  await expect(t.api.closingIssues(99)).rejects.toMatchObject({ kind: 'not-found' });
});

test('a label is credited to whoever put it on last', async () => {
  t.fake.maxPageSize = 2;
  const pull = t.repo.openPull();
  pull.label('Skip', { by: 'maya' });
  pull.unlabel('Skip');
  pull.label('Skip', { by: 'dana' });
  pull.label('bug', { by: 'maya' });
  expect(await t.api.labelledBy(1, 'skip')).toBe('dana');
  expect(await t.api.labelledBy(1, 'other')).toBeNull();
});

test('sub-issues come from every page, each with its own repository', async () => {
  t.fake.maxPageSize = 1;
  const epic = t.repo.openIssue();
  epic.subIssues.push(t.repo.openIssue(), t.fake.createRepository('acme/docs').openIssue());
  expect(await t.api.subIssues(1)).toEqual(['acme/shop#2', 'acme/docs#1']);
});
