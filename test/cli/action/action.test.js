import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { readMarker, writeMarker } from '../../../src/jobs/markers/marker.ts';
import { placeOf, pullMarkerSchema } from '../../../src/jobs/markers/pull-marker.ts';
import { checkOn, commentWrites, reportOn, statusesIn } from '../../e2e/reading.js';
import { CRITERIA, delivering, openShop } from '../../e2e/shop.js';
import { startWorld } from '../../e2e/world.js';
import { removeRepositories, temporaryFolder } from '../../support/git-repository.js';
import { ACTION, JOB, runAction } from './runner.js';

const ENFORCE = 'mode: enforce\n';
const SIGNED = { inputs: { secret: '0123456789abcdef0123456789abcdef' } };

let world;
beforeAll(async () => {
  world = await startWorld({ serve: false });
});
beforeEach(() => world.clearLogs());
afterAll(async () => {
  await world.close();
  removeRepositories();
});

function open(options, spec) {
  const shop = openShop(world, options);
  return { ...shop, pull: shop.openPull(spec), run: (more) => runAction(world, shop.repo, more) };
}

/** Puts a maintainer's pass into our comment, as its author could who knows the format but no secret. */
function forgePass(pull) {
  const comment = reportOn(pull);
  const [marker] = /(?<=pr-agent:report )\S+/.exec(comment.body);
  const place = placeOf(pull);
  const { data } = readMarker(marker, pullMarkerSchema, place, '');
  const ledger = { ...data.ledger, asked: 9, pass: { by: 'maya', why: 'Fine', headSha: pull.headSha } };
  pull.editComment(comment, comment.body.replace(marker, writeMarker({ ...data, ledger }, place, '')), { by: 'dana' });
}

test('runs that share no state keep one comment, stay silent on a rebase, and leave nothing behind', async () => {
  const { pull, key, run } = open();
  const first = await run();
  expect(first).toMatchObject({ status: 0, stdout: `${pull.key}: neutral\n`, stderr: '' });
  expect(statusesIn(reportOn(pull).body).slice(0, 3)).toEqual(['evidenced', 'missing', 'missing']);
  expect(first.summary).toMatch(/^### .*\n\nThe report is in the check/);
  expect([readdirSync(first.home), readdirSync(first.temp)]).toEqual([[], []]);

  world.clearLogs();
  pull.rebase();
  await run();
  expect([commentWrites(world.github), world.jira.writes, checkOn(pull).conclusion]).toEqual([[], [], 'neutral']);

  pull.push(delivering(2, 3));
  await run();
  expect([reportOn(pull).edits, checkOn(pull).conclusion]).toEqual([1, 'neutral']);
  expect(checkOn(pull).title).toMatch(/^No gaps found/);
  expect(world.jira.comments(key)).toHaveLength(1);
});

test("a maintainer's command counts and outlives a push, and a reader's does not", async () => {
  const { pull, run } = open();
  await run();
  pull.comment('/waive 2 Next sprint', { by: 'maya' });
  pull.comment('/waive 3 Why not', { by: 'rita' });
  expect((await run()).status).toBe(0);
  pull.push({ 'notes.txt': 'More\n' });
  await run();
  expect(statusesIn(checkOn(pull).summary).slice(0, 3)).toEqual(['evidenced', 'waived', 'missing']);
  expect(reportOn(pull).edits).toBe(1);
});

test('a held merge fails the job until a maintainer passes it, and the merge queue gets the same answer', async () => {
  const { pull, run } = open({ settings: ENFORCE });
  expect(await run(SIGNED)).toMatchObject({ status: 1, stdout: expect.stringContaining('::error::The merge of') });
  expect(checkOn(pull).conclusion).toBe('failure');
  pull.comment('/pass Urgent', { by: 'maya' });
  expect([(await run(SIGNED)).status, checkOn(pull).conclusion]).toEqual([0, 'success']);
  const event = pull.enqueue();
  expect((await run({ ...SIGNED, event })).status).toBe(0);
  expect(pull.ourChecks(event.payload.merge_group.head_sha)).toMatchObject([{ conclusion: 'success' }]);
});

test.each([
  ['with a secret', SIGNED],
  ['without one', {}],
])('in enforce mode %s, a pass written into the marker opens nothing', async (_, options) => {
  const { pull, run } = open({ settings: ENFORCE });
  await run(options);
  forgePass(pull);
  expect([(await run(options)).status, checkOn(pull).conclusion]).toEqual([1, 'failure']);
});

test('in enforce mode without a secret, commands are ignored and the run says so', async () => {
  const { pull, run } = open({ settings: ENFORCE });
  pull.comment('/waive 2 Later\n/waive 3 Later', { by: 'maya' });
  const { status, stdout, summary } = await run();
  expect([status, checkOn(pull).conclusion]).toEqual([1, 'failure']);
  for (const text of [stdout, summary]) expect(text).toContain('Commands are ignored');
});

test.each([
  ['advise', 0],
  ['enforce', 1],
])('a read-only token in %s mode puts the report in the job summary, with status %i', async (mode, status) => {
  const { pull, run } = open({ settings: `mode: ${mode}\n` }, { fork: true });
  const result = await run({ readOnly: true });
  expect([result.status, world.github.writes, pull.ourChecks()]).toEqual([status, [], []]);
  expect(statusesIn(result.summary)).toHaveLength(CRITERIA.length);
  expect(result.stdout).toContain('::warning::This run may not write');
});

test("on a public repository, neither the log nor the summary gives a Jira ticket's words", async () => {
  const { run } = open({ private: false });
  const { status, stdout, stderr, summary } = await run({ readOnly: true, env: { LOG_LEVEL: 'debug' } });
  expect([status, summary]).toEqual([0, expect.stringContaining('SHOP-')]);
  expect(stdout + stderr + summary).not.toMatch(/at checkout|lower case|GiftLedger|loyalty|staging/);
});

test('a project that is not mapped is never read, though the token could', async () => {
  const { pull, run } = open({ key: 'HR-1' });
  expect((await run()).status).toBe(0);
  expect([world.jira.requests, pull.ourComments]).toEqual([[], []]);
  expect(checkOn(pull).summary).toContain('may not read');
});

test("settings in the pull request, the workspace or the job's environment are not used", async () => {
  const files = { ...delivering(1), '.github/pr-agent.yml': 'mode: advise\n' };
  const { run } = open({ settings: ENFORCE }, { files });
  const cwd = temporaryFolder();
  for (const name of ['config.yml', '.env']) writeFileSync(join(cwd, name), 'LOG_LEVEL=broken\n');
  const env = { PR_AGENT_CONFIG: join(cwd, 'config.yml'), APP_ID: 'broken', REDIS_URL: 'broken' };
  expect(await run({ cwd, env })).toMatchObject({ status: 1, stderr: '' });
});

test('a criterion about CI does not wait for our own job, and is settled when a workflow ends', async () => {
  const { repo, pull, run } = open({ ticket: { criteria: [CRITERIA[0], 'CI is green'] } });
  repo.addCheckRun(pull.headSha, JOB);
  const tests = repo.addCheckRun(pull.headSha, 'tests');
  await run({ event: { ...pull.emit('synchronize'), name: 'pull_request_target' } });
  expect(statusesIn(checkOn(pull).summary)).toEqual(['evidenced', 'unchecked']);
  repo.completeCheckRun(tests, 'success');
  await run({ event: { name: 'workflow_run', payload: { workflow_run: { head_sha: pull.headSha } } } });
  expect(statusesIn(checkOn(pull).summary)).toEqual(['evidenced', 'evidenced']);
});

describe('the documented workflows', () => {
  const page = readFileSync(new URL('../../../docs/action.md', import.meta.url), 'utf8');
  const [signal, publisher] = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => parse(text));

  test('fit together, and give the one that a fork can change no rights', () => {
    expect(publisher.on.workflow_run.workflows).toContain(signal.name);
    expect([Object.keys(signal.jobs), Object.keys(publisher.jobs), signal.permissions]).toEqual([[JOB], [JOB], {}]);
    expect({ ...signal.on, ...publisher.on }).not.toHaveProperty('pull_request_target');
  });

  test("check a fork's pull request on a public repository, from its opening to its end", async () => {
    const { repo } = openShop(world, { private: false, settings: ENFORCE });
    const issue = repo.openIssue({ body: `## Acceptance criteria\n- ${CRITERIA[0]}\n- CI is green` });
    const pull = repo.openPull({ body: `Closes #${issue.number}`, files: delivering(1), fork: true, author: 'finn' });
    const after = (head_sha, display_title) => {
      const payload = { workflow_run: { head_sha, display_title, pull_requests: [] } };
      return runAction(world, repo, { ...SIGNED, event: { name: 'workflow_run', payload } });
    };
    const first = pull.headSha;
    pull.push({ 'notes.txt': 'More\n' });
    const ci = repo.addWorkflowRun(pull.headSha, 'CI');
    repo.addCheckRun(pull.headSha, JOB, null, { suiteId: repo.addWorkflowRun(pull.headSha, signal.name).suiteId });

    // The signal for the first head may be the only run that the concurrency group lets through.
    expect((await after(first, String(pull.number))).status).toBe(0);
    expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'unchecked']);
    expect(checkOn(pull).conclusion).toBe('action_required');

    repo.completeWorkflowRun(ci, 'success', { test: 'success' });
    expect((await after(pull.headSha, '2024')).status).toBe(0);
    expect([checkOn(pull).conclusion, pull.ourComments.length]).toEqual(['success', 1]);

    pull.merge();
    expect((await after(pull.headSha, String(pull.number))).stdout).toBe(`${pull.key}: closed\n`);
  });
});

test('with Jira down in enforce mode, the check and the job both hold the merge', async () => {
  const { pull, key, run } = open({ settings: ENFORCE });
  world.jira.fail(`/issue/${key}`, { status: 503 });
  expect(await run(SIGNED)).toMatchObject({ status: 3, stderr: expect.stringMatching(/^pr-agent: .*503.*\n$/) });
  expect(checkOn(pull).conclusion).toBe('action_required');
});

test('a comment on an issue, or a closed pull request, writes nothing to GitHub', async () => {
  const { repo, pull, run } = open();
  repo.openIssue().comment('/reverify', { by: 'maya' });
  expect(await run()).toMatchObject({ status: 0, stdout: 'This event is about no pull request.\n' });
  pull.close();
  expect(await run()).toMatchObject({ status: 0, stdout: `${pull.key}: closed\n` });
  expect(world.github.writes).toEqual([]);
});

test.each([
  [{ env: { GITHUB_EVENT_NAME: '' } }, /GITHUB_EVENT_NAME is not set.*verify --pr/],
  [{ event: { name: 'push', payload: {} } }, /does not run on "push"\. Use one of pull_request/],
  [{ event: { name: 'pull_request', payload: {} } }, /holds no pull_request event/],
  [{ inputs: { token: '' } }, /GITHUB_TOKEN is not set/],
  [{ inputs: { secret: 'short' } }, /openssl rand/],
  [{ inputs: { config: 'jira:\n  projcts: {}' } }, /`config` input, line 2: .*Did you mean "projects"/],
])('bad input %j gets one line and status 2', async (options, cause) => {
  const { status, stderr } = await open().run(options);
  expect([status, stderr, stderr.split('\n').length]).toEqual([2, expect.stringMatching(cause), 2]);
});

test('action.yml hands on every input, and only as a variable of its last step', () => {
  const used = JSON.stringify(ACTION.runs.steps.at(-1).env).match(/(?<=inputs\.)[\w-]+/g);
  expect(used.sort()).toEqual(Object.keys(ACTION.inputs).sort());
  for (const step of ACTION.runs.steps.filter(({ run }) => run)) {
    expect(step).toMatchObject({ 'working-directory': '${{ github.action_path }}' });
    expect(step.run).not.toContain('${{');
  }
});
