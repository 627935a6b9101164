import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASE, CRITERIA, DELIVERS, UNRELATED } from '../e2e/shop.js';
import { runCommand } from '../support/command.js';
import { createRepository, gitIn, removeRepositories, temporaryFolder } from '../support/git-repository.js';

afterAll(removeRepositories);

const task = (number, ...criteria) => ({
  [`backlog/tasks/task-${number} - Work.md`]: `---\nid: task-${number}\ntitle: Work ${number}\nstatus: To Do\n---\n\n## Acceptance Criteria\n${criteria.map((text, index) => `- [ ] #${index + 1} ${text}\n`).join('')}`,
});

/** A function that a criterion names, with words of its own. */
function feature(name, noun) {
  const code = `export function ${name}(${noun}: string): string {\n  const cleaned = ${noun}.trim().toLowerCase();\n  return cleaned.replaceAll('-', '${noun}');\n}\n`;
  return { name, code, criterion: `\`${name}\` converts the ${noun} to lower case`, path: `src/${noun}.ts` };
}

const [sku, street, city, brand, colour, slug, tag] = ['sku', 'street', 'city', 'brand', 'colour', 'slug', 'tag'].map(
  (noun) => feature(`normalise${noun[0].toUpperCase()}${noun.slice(1)}`, noun),
);
const delivering = ({ path, code }) => ({ [path]: code });
const testOf = ({ name, path, criterion }) => ({
  [`test/${name}.test.ts`]: `import { ${name} } from '../${path}';\n\ntest('${criterion.replaceAll('`', '')}', () => {\n  expect(${name}('A')).toBe('a');\n});\n`,
});
const lifetime = (days) => ({
  'src/session.ts': `export const SESSION_LIFETIME_DAYS = ${days};\n\nexport function sessionExpires(ageInDays: number): boolean {\n  return ageInDays > SESSION_LIFETIME_DAYS;\n}\n`,
});

let repo;
let release;
const sha = {};
const trace = (...args) =>
  runCommand(['trace', '--repo', repo.dir, ...args], { env: { PR_AGENT_DATA_DIR: temporaryFolder() } });
const ticketOf = (key) => release.json.tickets.find((ticket) => ticket.key === key);
const statusesOf = (key) => ticketOf(key).criteria.map(({ status }) => status);

beforeAll(async () => {
  repo = createRepository({
    ...BASE,
    ...task(1, CRITERIA[0], CRITERIA[1], CRITERIA[2]),
    ...task(2, CRITERIA[1]),
    ...task(3, sku.criterion),
    ...task(4, street.criterion, city.criterion),
    ...task(5, brand.criterion),
    ...task(6, 'A session expires after 30 days'),
    ...task(7, colour.criterion),
    ...task(8, slug.criterion),
    ...task(10, tag.criterion),
  });
  const { commit, git } = repo;
  sha.early = commit(delivering(street), 'TASK-4 Clean addresses');
  git('tag', 'v1');
  sha.coupons = commit(DELIVERS[1], 'TASK-1 Add coupons');
  commit(DELIVERS[2], 'TASK-2 Add the ledger');
  sha.guide = commit(DELIVERS[3], 'TASK-1 Explain points');
  commit({ ...delivering(sku), ...testOf(sku) }, 'TASK-3 Clean stock numbers');
  commit(delivering(city), 'TASK-4 Clean places');
  commit(delivering(brand), 'TASK-5 Clean makers');
  commit(lifetime(30), 'TASK-6 End sessions');
  const reverted = commit(delivering(slug), 'TASK-8 Clean links');
  git('switch', '--quiet', '--create', 'task-7-colours', 'v1');
  sha.onBranch = commit(delivering(colour), 'First try');
  git('switch', '--quiet', 'main');
  git('merge', '--no-ff', '--message', 'Merge pull request #4 from acme/task-7-colours\n\nColours', 'task-7-colours');
  git('revert', '--no-edit', reverted);
  sha.removal = commit({ [sku.path]: null }, 'Drop dead code');
  sha.move = commit(
    { [brand.path]: null, 'src/tax.ts': `${UNRELATED['src/tax.ts'].repeat(9)}\n${brand.code}` },
    'Gather helpers',
  );
  sha.shorter = commit(lifetime(3), 'Tune');
  commit(task(9, 'Gift cards can be printed'), 'TASK-9 Plan gift cards');
  commit({ 'src/notes.ts': 'export const notes = [];\n' }, 'PAY-12 Keep notes');
  release = await trace('--from', 'v1', '--json');
});

test("a ticket is judged on all its commits, and not on another ticket's in between", () => {
  expect(statusesOf('TASK-1')).toEqual(['evidenced', 'manual', 'evidenced']);
  expect(ticketOf('TASK-1').criteria[1].reason).toMatch(/^The change leaves it alone, but/);
  expect(ticketOf('TASK-1').criteria[1].evidence.map(({ path }) => path)).not.toContain('src/ledger.ts');
  expect(ticketOf('TASK-1').commits.map((commit) => commit.sha)).toEqual([sha.coupons, sha.guide]);
  expect(ticketOf('TASK-2')).toMatchObject({ outcome: 'delivered', source: 'repository' });
});

test('work from before the range counts, and is marked', () => {
  expect(ticketOf('TASK-4').outcome).toBe('delivered');
  expect(ticketOf('TASK-4').commits[0]).toMatchObject({ sha: sha.early, earlier: true });
});

test("a merged branch's commits belong to the ticket that its name gives", () => {
  expect(ticketOf('TASK-7')).toMatchObject({ outcome: 'delivered', commits: [{ sha: sha.onBranch, pull: 4 }] });
});

test('evidence that a later commit removed or reverted is a gap, even if its test is left', () => {
  expect(ticketOf('TASK-3').criteria).toMatchObject([
    { status: 'missing', later: { kind: 'removed', sha: sha.removal } },
  ]);
  expect(ticketOf('TASK-3').criteria[0].reason).toContain(sha.removal.slice(0, 7));
  expect(ticketOf('TASK-8').outcome).toBe('gaps');
});

test('a value that a later commit changed contradicts the criterion', () => {
  expect(ticketOf('TASK-6').criteria).toMatchObject([
    { status: 'contradicted', later: { kind: 'changed', sha: sha.shorter } },
  ]);
});

test('code that only moved to another file still counts', () => {
  expect(ticketOf('TASK-5').criteria).toMatchObject([{ status: 'evidenced', later: { kind: 'moved', sha: sha.move } }]);
});

test('a ticket that was only planned, or cannot be read, has no outcome', () => {
  expect(ticketOf('TASK-9')).toMatchObject({ outcome: null, not_judged: 'spec-only', error: null });
  expect(ticketOf('PAY-12')).toMatchObject({ outcome: null, criteria: [], error: expect.stringContaining('JIRA') });
});

test('it lists the commits that name no ticket, says what it could not read, and is quiet off a terminal', () => {
  const { json, stderr, status } = release;
  expect(json.untraced.map(({ subject }) => subject)).toEqual(expect.arrayContaining(['Drop dead code', 'Tune']));
  expect(json.untraced.at(-1)).toMatchObject({ sha: sha.shorter, paths: ['src/session.ts'] });
  expect(json.notices).toEqual([expect.stringContaining('Overrides could not be read')]);
  expect([status, stderr, repo.git('status', '--porcelain')]).toEqual([0, '', '']);
});

test('named tickets are found in the whole history, and one without commits fails --fail-on', async () => {
  const { stdout, status } = await trace('--ticket', 'task-4', '--ticket', 'TASK-10', '--fail-on', 'gaps');
  expect(stdout).toMatch(/TASK-4 Work 4\n {2}Delivered · 2 of 2/);
  expect(stdout).toMatch(/TASK-10 Work 10\n {2}Gaps.*\n {2}No commit names this ticket/);
  expect(status).toBe(1);
});

test('a test report says which criteria are tested', async () => {
  repo.git('switch', '--quiet', '--create', 'tested');
  const title = 'normaliseTag converts the tag to lower case';
  repo.commit({ ...delivering(tag), ...testOf(tag) }, 'TASK-10 Clean tags');
  repo.git('switch', '--quiet', 'main');
  const report = join(temporaryFolder(), 'junit.xml');
  writeFileSync(report, `<testsuite><testcase name="${title}" file="test/${tag.name}.test.ts"/></testsuite>`);
  const { json } = await trace('--from', 'main', '--to', 'tested', '--test-report', report, '--json');
  expect(json.tickets[0].criteria).toMatchObject([{ tested: true, tests: [{ name: title, result: 'passed' }] }]);
});

test("a merge that brings several people's work gives each commit only its own ticket", async () => {
  const { git, commit } = repo;
  git('switch', '--quiet', '--create', 'theirs', 'main');
  const [tagged, plain] = [
    commit(delivering(tag), 'TASK-10 Clean tags'),
    commit({ 'notes.txt': 'Hello\n' }, 'Take notes'),
  ];
  git('switch', '--quiet', '--create', 'mixed', 'main');
  const again = commit(delivering(slug), 'TASK-8 Clean links after all');
  git('merge', '--no-edit', 'theirs');
  git('switch', '--quiet', 'main');
  const { json } = await trace('--from', 'main', '--to', 'mixed', '--json');
  const lastCommits = json.tickets.map(({ key, outcome, commits }) => [key, outcome, commits.at(-1).sha]);
  expect(lastCommits).toEqual([
    ['TASK-8', 'delivered', again],
    ['TASK-10', 'delivered', tagged],
  ]);
  expect(json.untraced).toMatchObject([{ sha: plain }]);
});

test.each([
  [[], 'Say what to trace'],
  [['--from', 'main', '--to', 'v1'], 'main comes after v1'],
  [['--from', 'v0'], 'names no commit'],
  [['--ticket', 'nonsense'], 'is no ticket key'],
])('%j is refused with the cause', async (args, cause) => {
  expect(await trace(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('a shallow clone that lacks part of the range is refused', async () => {
  const clone = temporaryFolder();
  gitIn(clone, 'clone', '--quiet', '--depth=2', '--no-single-branch', `file://${repo.dir}`, '.');
  gitIn(clone, 'fetch', '--quiet', '--depth=1', 'origin', 'tag', 'v1');
  const { status, stderr } = await trace('--repo', clone, '--from', 'v1');
  expect([status, stderr]).toEqual([2, expect.stringContaining('--unshallow')]);
});
