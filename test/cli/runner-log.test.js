import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

test("in a workflow's log no ticket or code gives the runner a command, and JSON keeps its values", async () => {
  const repo = createRepository({ 'old.txt': 'Notes\n' });
  repo.git('checkout', '-b', 'work');
  repo.commit({ 'old.txt': null, 'new.txt': 'Notes\n' });
  const dir = temporaryFolder();
  const criteria = ['Rename old.txt to new.txt', `Logs ${'x'.repeat(200)} ::error::boom`, 'Prints `##[error]`'];
  writeFileSync(join(dir, 't.md'), `# Log\n\n## Acceptance criteria\n- ${criteria.join('\n- ')}\n`);
  const env = { PR_AGENT_DATA_DIR: dir, GITHUB_ACTIONS: 'true' };
  const verify = (...args) =>
    runCommand(['verify', '--ticket-file', join(dir, 't.md'), ...args], { env, cwd: repo.dir });

  const [text, json] = [await verify(), await verify('--json')];
  expect(text.stdout).toContain('boom');
  expect(text.stdout + json.stdout).not.toMatch(/^\s*::|##\[/m);
  const rows = json.json.verification_result.tickets[0].criteria;
  expect([rows[0].status, rows[2].text]).toEqual(['evidenced', 'Prints ##[error]']);
});
