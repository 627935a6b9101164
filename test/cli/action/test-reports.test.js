import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkOn, statusesIn } from '../../e2e/reading.js';
import { CRITERIA, DELIVERS, openShop, UNRELATED } from '../../e2e/shop.js';
import { couponReport, TESTS } from '../../e2e/shop-tests.js';
import { startWorld } from '../../e2e/world.js';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { ACTION, JOB, runAction } from './runner.js';

let world;
beforeAll(async () => {
  world = await startWorld({ serve: false });
});
afterAll(async () => {
  await world.close();
  removeRepositories();
});

function open(settings) {
  const { repo, openPull } = openShop(world, { settings, ticket: { criteria: [CRITERIA[0]] } });
  const pull = openPull({ files: { ...DELIVERS[1], ...TESTS } });
  return { repo, pull, event: world.github.takeEvents().at(-1) };
}

test('the inputs name reports in the workspace, which count only for that head and outlast a run without them', async () => {
  const { repo, pull, event } = open();
  const workspace = temporaryFolder();
  writeFileSync(join(workspace, 'junit.xml'), couponReport('<failure/>'));
  const run = () =>
    runAction(world, repo, { event, inputs: { 'test-report': '*.xml\n' }, env: { GITHUB_WORKSPACE: workspace } });
  await run();
  expect(statusesIn(checkOn(pull).summary)).toEqual(['contradicted']);
  pull.comment('/reverify', { by: 'maya' });
  const later = { event: world.github.takeEvents().at(-1) };
  for (const _ of ['with the command', 'after it']) {
    await runAction(world, repo, later);
    expect(statusesIn(checkOn(pull).summary)).toEqual(['unchecked']);
  }
  pull.push(UNRELATED);
  await run();
  expect(statusesIn(checkOn(pull).summary)).toEqual(['evidenced']);
  expect(checkOn(pull).summary).toContain('of another commit');
});

test('without inputs it reads the artifact that an earlier run kept, and does not wait for its own workflow', async () => {
  const { repo, pull, event } = open('require_tests: true\nreports: [other]');
  const own = repo.addWorkflowRun(pull.headSha, 'CI');
  const name = ACTION.runs.steps[0].with.name.replace('${{ github.job }}', JOB);
  repo.uploadArtifact(own, name, Buffer.from(couponReport('<skipped/>')));
  await runAction(world, repo, { event, env: { GITHUB_RUN_ID: String(own.id) } });
  expect(statusesIn(checkOn(pull).summary)).toEqual(['partial']);
  expect(checkOn(pull).summary).toContain('was skipped');
});
