import { join } from 'node:path';
import { startFakeGitHub } from '../fakes/github/index.js';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';
import { CODE, CRITERIA, FOLDER, kiroSpec } from '../support/kiro-spec.js';

afterAll(removeRepositories);

const env = { PR_AGENT_DATA_DIR: temporaryFolder() };

function onBranch(changes, message) {
  const repository = createRepository(kiroSpec(0));
  repository.git('checkout', '--quiet', '-b', 'work');
  repository.commit(changes, message);
  return { ...repository, run: (...args) => runCommand(args, { cwd: repository.dir, env }) };
}

test('verify finds the spec by itself, holds the change to its ticks, and takes none of its text as evidence', async () => {
  const { run } = onBranch({ ...CODE, ...kiroSpec(2), [`${FOLDER}/design.md`]: CRITERIA.join('\n') });
  const { status, json } = await run('verify', '--json', '--fail-on', 'gaps');
  expect(status).toBe(1);
  expect(json.verification_result.tickets).toMatchObject([
    {
      key: 'loan-renewal',
      source: 'repository',
      path: `${FOLDER}/requirements.md`,
      criteria: [
        { ref: '1.1', status: 'evidenced' },
        { ref: '2.1', status: 'missing', reason: 'Ticked, but nothing in the change does it.' },
      ],
      remaining: [{ ref: '3.1', text: CRITERIA[2] }],
    },
  ]);
  expect(JSON.stringify(json.verification_result.tickets[0].criteria)).not.toContain('.kiro');
});

test('a ticket file inside the repository is no evidence for itself', async () => {
  const { run, dir } = onBranch({
    ...CODE,
    'docs/plan.md': '# Plan\n## AC\n- The docs describe the kiosk receipt printer',
  });
  const { json } = await run('verify', '--json', '--ticket-file', join(dir, 'docs/plan.md'));
  expect(json.verification_result.tickets[0]).toMatchObject({ source: 'file', criteria: [{ status: 'missing' }] });
});

test('a change that only writes a spec is graded, and what it removed is shown', async () => {
  const { run } = onBranch(kiroSpec(0, [CRITERIA[0], 'The desk is user-friendly']));
  const { status, stdout } = await run('verify', '--ticket', 'loan-renewal', '--fail-on', 'gaps');
  expect(status).toBe(0);
  expect(stdout).toMatch(/only specs changed · quality \d+ of 100/);
  expect(stdout).toMatch(/"user-friendly".*A criterion was removed.*paper\s+receipt/s);
});

test('a change that ticks a task and does nothing else is a gap', async () => {
  const { status, json } = await onBranch(kiroSpec(1)).run('verify', '--fail-on', 'gaps', '--json');
  expect(status).toBe(1);
  expect(json.verification_result.tickets[0].criteria).toMatchObject([{ ref: '1.1', status: 'missing' }]);
});

test('verify exits with 2 where it finds no ticket, and says what stood in the way', async () => {
  const { status, stderr } = await onBranch(CODE, 'SHOP-12 Renew loans').run('verify');
  expect(status).toBe(2);
  expect(stderr).toMatch(/none was found.*--ticket.*SHOP-12/s);
});

test('audit links a spec with no tracker, and reads it as it was at each merge', async () => {
  const repository = createRepository(kiroSpec(0));
  repository.commit({ ...CODE, ...kiroSpec(1) }, 'Renew loans (#1)\n\nCloses #7');
  repository.commit({ 'src/index.ts': 'export const version = 2;\n', ...kiroSpec(2) }, 'Print receipts (#2)');
  // The fake knows no such repository, so asking it for the issue would fail the first pull request.
  const github = await startFakeGitHub();
  const { GHE_HOST, GHE_PROTOCOL } = github.env;
  const { json } = await runCommand(['audit', 'acme/library', '--repo', repository.dir, '--json'], {
    env: { ...env, GHE_HOST, GHE_PROTOCOL },
  });
  await github.close();
  expect(json.pulls).toMatchObject([
    { number: 2, tickets: ['loan-renewal'], outcome: 'gaps' },
    { number: 1, tickets: ['loan-renewal'], outcome: 'delivered' },
  ]);
});
