import { openLocalRepository } from '../../../src/adapters/git/local.ts';
import { gatherChange } from '../../../src/jobs/gather/gather-change.ts';
import { createSymbolService } from '../../../src/symbols/service.ts';
import { createRepository, removeRepositories, temporaryFolder } from '../../support/git-repository.js';

/** Starts the outline server for a test file. Returns a function from two sets of files to their gathered change. */
export function useGatheredChanges() {
  let symbols;
  beforeAll(() => {
    symbols = createSymbolService({ dataDir: temporaryFolder(), isolation: 'none' });
  });
  afterAll(async () => {
    await symbols.close();
    removeRepositories();
  });
  return async (before, after, options) => {
    const repo = createRepository({ 'README.md': '# Shop\n', ...before });
    const range = { baseSha: repo.first, headSha: repo.commit(after) };
    return (await gatherChange(await openLocalRepository(repo.dir), range, { symbols, ...options })).change;
  };
}

export const reasonsOf = (suspects) => suspects.map(({ flaw }) => flaw.reason);
