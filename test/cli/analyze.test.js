import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../support/command.js';
import { removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

test('each finding stands under its criterion with its repair, and an unfilled item stands apart', async () => {
  const cwd = temporaryFolder();
  const criteria = ['TBD', 'An expired coupon is rejected with status 410', 'Checkout is fast'];
  writeFileSync(join(cwd, 'ticket.md'), `## Acceptance criteria\n${criteria.map((text) => `- ${text}\n`).join('')}`);
  const { stdout } = await runCommand(['analyze', '--ticket-file', 'ticket.md'], {
    cwd,
    env: { PR_AGENT_DATA_DIR: cwd },
  });
  expect(stdout).toMatch(/ 1 {2}An expired.*\n! {2}2 {2}Checkout is fast\n +unmeasurable: "fast".*Replace "fast"/);
  expect(stdout).toMatch(/\n\nplaceholder: "TBD"/);
});
