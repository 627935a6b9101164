import { createGitCache } from '../../../src/adapters/git/git-cache.ts';
import { openLocalRepository } from '../../../src/adapters/git/local.ts';
import { readChangeAndTree } from '../../../src/adapters/git/read-change.ts';
import { runGit } from '../../../src/adapters/git/run/spawn-git.ts';
import { startFakeGitHub } from '../../fakes/github/index.js';
import { gitIn, removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { noSymbols } from './support.js';

const FILES = {
  'src/a.ts': 'const giftWrap = 1;\n',
  'src/b.ts': '\uFEFFconst giftWrapping = 2;\r\n',
  'src/c.yml': 'GIFT_WRAP: true\n',
  'src/d.ts': 'giftWrap();\n',
  'src/unasked.ts': 'giftWrap(4);\n',
  'src/huge.ts': 'giftWrap();\n'.repeat(50_000),
  'secret/keys.ts': 'giftWrap(5);\n',
  'node_modules/x/index.js': 'giftWrap(6);\n',
};
const ASKED = [...Object.keys(FILES).filter((path) => path !== 'src/unasked.ts'), 'src/absent.ts'];

let github;
let service;
let local;

async function ask(repository, { baseSha, headSha }) {
  const { tree } = await readChangeAndTree(
    repository,
    { baseSha, headSha },
    { symbols: noSymbols, exclude: ['secret/**'] },
  );
  github.clearLogs();
  const read = await tree.read(ASKED);
  const found = await tree.search([2, 9].map((most) => ({ word: 'giftWrap', paths: ASKED, most })));
  return { read, found: found.map((files) => files.map(({ path }) => path)) };
}

beforeAll(async () => {
  github = await startFakeGitHub();
  const repo = github.createRepository('acme/shop', { files: FILES });
  const pull = repo.openPull({ files: { 'a.txt': 'a\n' } });
  const authorization = `Basic ${btoa(`x-access-token:${github.personalToken('acme')}`)}`;
  const cache = createGitCache({ dir: temporaryFolder(), maxMegabytes: 100 });
  service = await cache.withCommits(
    { name: repo.name, cloneUrl: repo.cloneUrl, authorization },
    pull,
    pull.number,
    async (repository) => {
      const answers = await ask(repository, pull);
      const objects = String(await runGit(repository, ['cat-file', '--batch-all-objects', '--batch-check']));
      const held = Object.keys(FILES).filter((path) =>
        objects.includes(gitIn(repo.git.directory, 'rev-parse', `${pull.headSha}:${path}`)),
      );
      return { answers, held, fetches: github.requests.filter(({ path }) => path.endsWith('/info/refs')).length };
    },
  );
  local = await ask(await openLocalRepository(repo.git.directory), pull);
});
afterAll(async () => {
  await github.close();
  removeRepositories();
});

test('gives the text files that are asked for, and none that is excluded, foreign or very large', () => {
  expect(local.read.map(({ path }) => path)).toEqual(['src/a.ts', 'src/b.ts', 'src/c.yml', 'src/d.ts']);
  expect(local.read[1]).toEqual({ path: 'src/b.ts', role: 'code', lines: ['const giftWrapping = 2;'] });
});

test('a search finds whole words in any spelling, up to its limit', () => {
  expect(local.found).toEqual([
    ['src/a.ts', 'src/c.yml'],
    ['src/a.ts', 'src/c.yml', 'src/d.ts'],
  ]);
});

test('the service gives the same answers, from one fetch', () => {
  expect(service).toMatchObject({ answers: local, fetches: 1 });
});

test('the service never fetches a file that is excluded or was not asked for', () => {
  expect(service.held).toEqual(['src/a.ts', 'src/b.ts', 'src/c.yml', 'src/d.ts', 'src/huge.ts']);
});
