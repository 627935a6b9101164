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

async function audit(repository, ...options) {
  // The fake knows no such repository, so asking it for an issue would fail the pull request.
  const github = await startFakeGitHub();
  const { GHE_HOST, GHE_PROTOCOL } = github.env;
  const args = ['audit', 'acme/library', '--repo', repository.dir, ...options];
  return runCommand(args, { env: { ...env, GHE_HOST, GHE_PROTOCOL } }).finally(() => github.close());
}

test('audit links a spec with no tracker, and reads it as it was at each merge', async () => {
  const repository = createRepository(kiroSpec(0));
  repository.commit({ ...CODE, ...kiroSpec(1) }, 'Renew loans (#1)\n\nCloses #7');
  repository.commit({ 'src/index.ts': 'export const version = 2;\n', ...kiroSpec(2) }, 'Print receipts (#2)');
  const { json } = await audit(repository, '--json');
  expect(json.pulls).toMatchObject([
    { number: 2, tickets: ['loan-renewal'], outcome: 'gaps' },
    { number: 1, tickets: ['loan-renewal'], outcome: 'delivered', stopped: null },
  ]);
  expect(json.notices).toEqual([]);
});

test('audit stops a pull request that removed a criterion from its spec, as enforce mode does', async () => {
  const repository = createRepository(kiroSpec(0));
  repository.commit({ ...CODE, ...kiroSpec(1, [CRITERIA[0]]) }, 'Renew loans (#1)');
  const { json } = await audit(repository, '--json');
  expect(json.pulls).toMatchObject([{ outcome: 'delivered', stopped: { cause: 'unagreed' } }]);
});

test.each(['text', 'html', 'json'])('audit says in %s that it could not apply require_tests', async (format) => {
  const repository = createRepository({ ...kiroSpec(0), '.github/pr-agent.yml': 'require_tests: true\n' });
  repository.commit({ ...CODE, ...kiroSpec(1) }, 'Renew loans (#1)');
  expect((await audit(repository, '--format', format)).stdout).toContain('The trial reads no test reports');
});

test('a criterion that is removed from a ticket file is not taken for a rewording of its neighbour', async () => {
  const ticket = (...criteria) =>
    `# Loans\n\n## Acceptance criteria\n${criteria.map((text) => `- ${text}\n`).join('')}`;
  const [gone, kept] = ['A book can be renewed twice', 'A film can be renewed once'];
  const { dir, git, commit } = createRepository({ 'ticket.md': ticket(gone, kept) });
  git('checkout', '--quiet', '-b', 'work');
  commit({ ...CODE, 'ticket.md': ticket(kept) });
  const { json } = await runCommand(['verify', '--ticket-file', 'ticket.md', '--json'], { cwd: dir, env });
  expect(json.verification_result.tickets[0].criteria_changes).toEqual([{ was: gone, now: null }]);
});
