import { reportOn } from '../../e2e/reading.js';
import { openShop } from '../../e2e/shop.js';
import { startWorld } from '../../e2e/world.js';
import { removeRepositories } from '../../support/git-repository.js';
import { runAction } from './runner.js';

let world;
beforeAll(async () => {
  world = await startWorld({ serve: false });
});
afterAll(async () => {
  await world.close();
  removeRepositories();
});

test.each([400, 403, 503])('a comment that Jira answers with %i does not fail the Action', async (status) => {
  const { repo, key, openPull } = openShop(world);
  const pull = openPull();
  world.jira.fail(/POST .*comment/, { status });
  const result = await runAction(world, repo);
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining(`Could not comment on ${key}`) });
  expect(reportOn(pull).body).toContain(key);
});
