import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASE, CRITERIA, DELIVERS } from '../e2e/shop.js';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';

const home = temporaryFolder();
const repo = createRepository({ ...BASE, 'config.yml': 'not: [valid', '.env': 'REDIS_URL=nonsense' });
repo.git('switch', '--quiet', '--create', 'coupons');
const head = repo.commit(DELIVERS[1]);
afterAll(removeRepositories);

function file(name, content) {
  writeFileSync(join(home, name), content);
  return join(home, name);
}

const ticket = file(
  'SHOP-1.md',
  `# Coupons\n\n## Acceptance criteria\n${CRITERIA.map((text) => `- ${text}\n`).join('')}`,
);
const run = (args, env) => runCommand(args, { cwd: repo.dir, env: { PR_AGENT_DATA_DIR: join(home, 'data'), ...env } });
const verify = (...args) => run(['verify', '--ticket-file', ticket, ...args]);

test("--json prints the contract's result, and reads no settings from the folder", async () => {
  const { status, json, stderr } = await verify('--json', '--force');
  expect([status, stderr]).toEqual([0, '']);
  expect(json).toMatchObject({
    pr_key: null,
    commit_sha: head,
    base_sha: repo.first,
    cached: false,
    age_seconds: 0,
    verification_result: { compliance_score: 33, violations: [{ criterion: 2 }, { criterion: 3 }], unread: [] },
    metadata: { version: '1.0' },
  });
  expect(json.verification_result.tickets[0].criteria[0]).toMatchObject({
    number: 1,
    origin: 'stated',
    status: 'evidenced',
    evidence: [{ path: 'src/cart.ts', symbol: 'Cart.applyCoupon', role: 'code', side: 'head' }],
  });
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('each criterion stands beside its cited code, with no colour off a terminal', async () => {
  const { stdout } = await verify();
  expect(stdout).toMatch(/✓ {2}1 .*lower case\n.*\n.*src\/cart\.ts:\d+ {2}Cart\.applyCoupon\n.*toLowerCase/s);
  expect(stdout).not.toContain('\u001B');
});

test('--format markdown prints the table with places in place of links', async () => {
  expect((await verify('--format', 'markdown')).stdout).toMatch(/^\| ✅&nbsp;1 \|.*`src\/cart\.ts:\d+`/m);
});

test.each([
  [['--fail-under', '33'], 0],
  [['--fail-under', '34'], 1],
  [['--fail-under', '1', '--exclude', 'src/**'], 1],
])('with %j the exit status is %i', async (args, status) => {
  expect((await verify(...args)).status).toBe(status);
});

test('with no change, it says how to make one', async () => {
  expect((await verify('--head', 'main')).stdout).toContain('Commit your work on a branch');
});

const verifying = ['verify', '--ticket-file', ticket];

test.each([
  ['an unknown ref', [...verifying, '--base', 'nowhere'], {}, /nowhere/],
  ['a folder that is no repository', [...verifying, '--repo', home], {}, /repository/],
  ['a missing ticket file', ['verify', '--ticket-file', 'gone.md'], {}, /gone\.md.*no such file/],
  [
    'a binary ticket file',
    ['analyze', '--ticket-file', file('a.png', Buffer.from([137, 0, 0, 1, 2]))],
    {},
    /not a text file/,
  ],
  ['no ticket', ['verify'], {}, /--ticket-file/],
  ['a Jira key without Jira', ['verify', '--ticket', 'SHOP-1'], {}, /JIRA_SERVER_URL/],
  ['a malformed pull request', ['verify', '--pr', 'shop12'], {}, /acme\/shop#12/],
  ['--publish on a local change', [...verifying, '--publish'], {}, /--pr/],
  ['a score that is no number', [...verifying, '--fail-under', 'high'], {}, /0 to 100/],
  ['an unknown flag', [...verifying, '--jsno'], {}, /--json/],
  ['a typo in the settings', verifying, { PR_AGENT_CONFIG: file('c.yml', '\ncahce: {}\n') }, /line 2.*"cache"/],
  ['a bad Redis address', verifying, { REDIS_URL: 'localhost' }, /REDIS_URL/],
  ['no such state', ['state', 'show', '--pr', 'acme/shop#1'], {}, /No result is stored/],
  ['a bad repository name', ['audit', 'shop'], {}, /acme\/shop/],
])('%s gets one line and exit status 2', async (_, args, env, cause) => {
  const { status, stdout, stderr } = await run(args, env);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^pr-agent: .*\n$/);
  expect(stderr).toMatch(cause);
});

test.each([
  [[1, 2], 'gaps', 1, 1],
  [[1, 4], 'review', 0, 1],
  [[1], 'delivered', 0, 0],
])('criteria %j are %s: --fail-on gaps exits with %i, and review with %i', async (numbers, outcome, ...statuses) => {
  const list = numbers.map((number) => `- ${CRITERIA[number - 1]}\n`).join('');
  const path = file('SHOP-2.md', `# Coupons\n\n## Acceptance criteria\n${list}`);
  for (const [index, level] of ['gaps', 'review'].entries()) {
    const { status, json } = await run(['verify', '--ticket-file', path, '--fail-on', level, '--json']);
    expect([json.verification_result.outcome, status]).toEqual([outcome, statuses[index]]);
  }
});
