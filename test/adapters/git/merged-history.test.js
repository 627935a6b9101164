import { defaultBranchReader } from '../../../src/adapters/git/default-branch.ts';
import { openLocalRepository } from '../../../src/adapters/git/local.ts';
import { mergedPulls } from '../../../src/adapters/git/merged-history.ts';
import { createRepository, removeRepositories } from '../../support/git-repository.js';

afterAll(removeRepositories);

let repo;
let repository;
const shas = {};

beforeAll(async () => {
  repo = createRepository();
  shas.root = repo.commit({ '.github/pr-agent.yml': 'mode: enforce\n' }, 'Start (#1)');
  repo.git('checkout', '-q', '-b', 'coupons');
  repo.commit({ a: 'a' }, 'Inner work (#99)');
  shas.branch = repo.commit({ b: 'b' }, 'Test coupons');
  repo.git('checkout', '-q', 'main');
  repo.commit({ c: 'c' }, 'Mention (#5) in passing');
  const message = 'Merge pull request #7 from acme/feature/SHOP-1\n\nCoupons für alle\n\nCloses #3';
  repo.git('merge', '-q', '--no-ff', '-m', message, 'coupons');
  shas.merge = repo.git('rev-parse', 'HEAD');
  shas.squash = repo.commit({ d: 'd' }, 'Revert "Tax (#6)" (#8)\n\n* First step\n\n* Second step');
  repo.git('checkout', '-q', '-b', 'mine');
  repo.commit({ '.github/pr-agent.yml': 'mode: advise\n' }, 'Not merged (#9)');
  repo.git('config', 'i18n.logOutputEncoding', 'latin1');
  repository = await openLocalRepository(repo.dir);
});

const fileAtDefaultBranch = async (repository, path) => (await defaultBranchReader(repository, '.github'))(path);

test("merged and squashed pull requests of the default branch's own line come newest first", async () => {
  const common = { author: 'dev', mergedAt: expect.stringMatching(/^\d{4}-.{11,14}Z$/) };
  expect(await mergedPulls(repository, 10)).toEqual([
    {
      ...common,
      number: 8,
      title: 'Revert "Tax (#6)"',
      body: '* First step\n\n* Second step',
      branch: '',
      messages: ['First step', 'Second step'],
      range: { baseSha: shas.merge, headSha: shas.squash },
    },
    {
      ...common,
      number: 7,
      title: 'Coupons für alle',
      body: 'Closes #3',
      branch: 'feature/SHOP-1',
      messages: ['Inner work (#99)', 'Test coupons'],
      range: { baseSha: shas.root, headSha: shas.branch },
    },
  ]);
});

test('no more are listed than asked for', async () => {
  expect(await mergedPulls(repository, 1)).toMatchObject([{ number: 8 }]);
});

test('a file is read from the default branch, not from the checked-out one', async () => {
  expect(String(await fileAtDefaultBranch(repository, '.github/pr-agent.yml'))).toBe('mode: enforce\n');
  expect(await fileAtDefaultBranch(repository, '.github/absent.yml')).toBeNull();
  expect(await fileAtDefaultBranch(repository, '.github')).toBeNull();
});

test('a checkout without any branch has no file on its default branch', async () => {
  const detached = createRepository({ '.github/pr-agent.yml': 'mode: enforce\n' });
  detached.git('switch', '--detach');
  detached.git('branch', '--delete', 'main');
  expect(await fileAtDefaultBranch(await openLocalRepository(detached.dir), '.github/pr-agent.yml')).toBeNull();
});
