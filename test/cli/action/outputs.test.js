import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { openShop } from '../../e2e/shop.js';
import { startWorld } from '../../e2e/world.js';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { ACTION, runAction } from './runner.js';

afterAll(removeRepositories);

test('later steps get the outcome, the score and the JSON, which holds no word of a withheld ticket', async () => {
  const world = await startWorld({ serve: false });
  try {
    const { repo, openPull } = openShop(world, { private: false });
    openPull();
    const GITHUB_OUTPUT = join(temporaryFolder(), 'outputs');
    await runAction(world, repo, { env: { GITHUB_OUTPUT } });
    const outputs = parseEnv(readFileSync(GITHUB_OUTPUT, 'utf8'));
    expect(Object.keys(outputs).sort()).toEqual(Object.keys(ACTION.outputs).sort());
    expect(outputs).toMatchObject({ outcome: 'gaps', score: '33' });
    const json = readFileSync(outputs.json, 'utf8');
    expect(JSON.parse(json).verification_result.tickets[0].criteria).toHaveLength(4);
    expect(json).not.toMatch(/voucher|staging/i);
  } finally {
    await world.close();
  }
});
