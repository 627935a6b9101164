import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASE, CRITERIA, DELIVERS } from '../e2e/shop.js';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';
import { connect } from './mcp/clients.js';

// The test is older than the change, so only the report leads to it.
const OLD_TEST = `import { Cart } from '../src/cart';

it('SHOP-1#1 is forgiving', () => {
  expect(new Cart().applyCoupon('A', new Map([['a', 1]]))).toBe(-1);
});
`;
const report = (inside) => `<testsuite><testcase name=" SHOP-1#1 is forgiving">${inside}</testcase></testsuite>`;

const home = temporaryFolder();
const repo = createRepository({
  ...BASE,
  '.gitignore': 'out/\n',
  'test/cart.test.ts': OLD_TEST,
  'SHOP-1.md': `# Coupons\n\n## Acceptance criteria\n- ${CRITERIA[0]}\n`,
});
repo.git('switch', '--quiet', '--create', 'coupons');
repo.commit(DELIVERS[1]);
repo.write({ 'out/[1]/junit.xml': report(''), 'out/lcov.info': 'SF:src/cart.ts\nDA:9,1\nend_of_record\n' });
afterAll(removeRepositories);

const verify = (...args) =>
  runCommand(['verify', '--repo', repo.dir, '--ticket-file', join(repo.dir, 'SHOP-1.md'), ...args], {
    cwd: home,
    env: { PR_AGENT_DATA_DIR: join(home, 'data') },
  });
const firstRow = ({ verification_result }) => verification_result.tickets[0].criteria[0];

test('verify reads the reports that globs name, and a new report is never answered from the stored result', async () => {
  const args = ['--test-report', 'out/**/*.xml', '--coverage', 'out/lcov.info'];
  expect(firstRow((await verify(...args, '--json')).json)).toMatchObject({
    tests: [{ name: 'SHOP-1#1 is forgiving', path: 'test/cart.test.ts', result: 'passed' }],
    executed: true,
    tested: true,
  });
  repo.write({ 'out/[1]/junit.xml': report('<failure message="got 0"/>') });
  const { status, stdout } = await verify(...args, '--fail-on', 'gaps');
  expect([status, stdout]).toEqual([1, expect.stringMatching(/contradicted.*The test .*is forgiving.* failed/)]);
});

test.each([
  ['nowhere/*.xml', 'No file matches `nowhere/*.xml`'],
  ['README.md', '`README.md` is in none of these formats'],
])('--test-report %s stops the run with the cause', async (pattern, cause) => {
  expect(await verify('--test-report', pattern)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test('verify_change takes the same reports, and none from outside its repository', async () => {
  writeFileSync(join(home, 'junit.xml'), report(''));
  symlinkSync(home, join(repo.dir, 'out/link'));
  const mcp = await connect([repo.dir]);
  const call = (test_report) => mcp.call('verify_change', { ticket_file: 'SHOP-1.md', test_report });
  try {
    expect(firstRow(await call(['out/[1]/junit.xml'])).tests[0].result).not.toBeNull();
    for (const pattern of [join(home, '*.xml'), '../*/junit.xml', 'out/link/junit.xml', 'out/link/*.xml'])
      expect(await call(pattern).catch((error) => error.message)).toMatch(/leads outside the repository/);
  } finally {
    await mcp.close();
  }
});
