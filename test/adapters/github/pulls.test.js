import { useGitHub } from './setting.js';

const t = useGitHub();
const numbers = (pulls) => pulls.map((pull) => pull.number);

test('a pull request from a fork is read with its base repository, in one request', async () => {
  const pull = t.repo.openPull({ title: 'Coupons', fork: true, draft: true, labels: ['bug'], branch: 'coupons' });
  pull.requestReview('maya');
  const url = `${t.fake.url}/acme/shop`;
  expect(await t.api.pull(1)).toEqual({
    repository: { name: 'acme/shop', url, cloneUrl: `${url}.git`, private: true, defaultBranch: 'main' },
    number: 1,
    url: `${url}/pull/1`,
    title: 'Coupons',
    body: '',
    author: 'dana',
    state: 'open',
    draft: true,
    labels: ['bug'],
    requestedReviewers: ['maya'],
    headSha: pull.headSha,
    headRef: 'coupons',
    baseSha: t.repo.tip(),
    baseRef: 'main',
    mergeCommitSha: null,
    createdAt: pull.createdAt,
    updatedAt: pull.updatedAt,
    mergedAt: null,
  });
  expect(t.count('/repos/')).toBe(1);
});

test('merged and closed pull requests are told apart', async () => {
  t.repo.openPull().merge({ method: 'squash' });
  t.repo.openPull().close();
  expect(await t.api.pull(1)).toMatchObject({ state: 'merged', mergeCommitSha: t.repo.tip() });
  expect(await t.api.pull(2)).toMatchObject({ state: 'closed', mergeCommitSha: null });
});

test('open pull requests come latest first, and paging stops at the time asked for', async () => {
  t.fake.maxPageSize = 2;
  const pulls = Array.from({ length: 7 }, () => t.repo.openPull());
  t.fake.advanceClock(600);
  const since = t.fake.now(-300);
  pulls[1].label('bug');
  expect(numbers(await t.api.openPulls(since))).toEqual([2]);
  expect(t.count('/pulls')).toBe(1);
  expect(numbers(await t.api.openPulls())).toEqual([2, 7, 6, 5, 4, 3, 1]);
});

test('the last merges are found even when older ones were touched since', async () => {
  t.fake.maxPageSize = 2;
  const pulls = Array.from({ length: 9 }, () => t.repo.openPull());
  for (const pull of pulls) {
    t.fake.advanceClock(60);
    if (pull.number === 8) pull.close();
    else pull.merge();
  }
  t.fake.advanceClock(60);
  for (const pull of pulls.slice(0, 2)) pull.comment('Thanks');
  expect(numbers(await t.api.mergedPulls(2))).toEqual([9, 7]);
  expect(t.count('/pulls')).toBe(3);
  expect(await t.api.mergedPulls(100)).toHaveLength(8);
});

test('every open pull request on a head is found, those from forks too', async () => {
  t.fake.maxPageSize = 2;
  t.repo.createBranch('release');
  const first = t.repo.openPull();
  t.repo.openPull();
  t.repo.openPull({ sameHeadAs: first }).close();
  t.repo.openPull({ sameHeadAs: first, base: 'release', fork: true });
  expect(await t.api.openPullsWithHead(first.headSha)).toEqual([1, 4]);
});

test("each reviewer's last decision stands, until it is dismissed", async () => {
  Object.assign(t.repo.collaborators, { ann: 'write', bob: 'maintain', cat: 'admin' });
  const pull = t.repo.openPull();
  pull.review('ann', 'CHANGES_REQUESTED');
  pull.review('ann', 'APPROVED');
  pull.review('ann', 'COMMENTED');
  pull.review('bob', 'CHANGES_REQUESTED');
  pull.review('cat', 'APPROVED');
  pull.dismissReview('cat');
  pull.requestReview('dev');
  expect(await t.api.reviews(await t.api.pull(1))).toEqual({
    approvedBy: ['ann'],
    changesRequestedBy: ['bob'],
    requested: ['dev'],
  });
});

test("a push ends an approval, but not a maintainer's request for changes", async () => {
  Object.assign(t.repo.collaborators, { ann: 'write', bob: 'write', rita: 'triage' });
  const pull = t.repo.openPull();
  pull.review('ann');
  pull.review('bob', 'CHANGES_REQUESTED');
  pull.review('rita', 'CHANGES_REQUESTED');
  pull.push({ 'new.ts': 'new' });
  expect(await t.api.reviews(await t.api.pull(1))).toMatchObject({ approvedBy: [], changesRequestedBy: ['bob'] });
});
