import { zipOf } from '../support/zip.js';
import { checkOn, commentWrites, reportOn, statusesIn } from './reading.js';
import { CRITERIA, delivering, openShop, UNRELATED } from './shop.js';
import { couponReport, TESTS, TITLE } from './shop-tests.js';
import { startWorld } from './world.js';

const FILES = { ...delivering(1, 2), ...TESTS };
const LCOV = `SF:/home/runner/work/shop/src/cart.ts\nDA:9,1\nDA:10,1\nend_of_record
SF:/home/runner/work/shop/src/ledger.ts\nDA:2,1\nDA:5,0\nDA:6,0\nend_of_record\n`;
const PASSED = { 'junit.xml': couponReport(), 'coverage/lcov.info': LCOV, 'coverage/index.html': '<html></html>' };
const FAILED = { ...PASSED, 'junit.xml': couponReport('<failure message="expected 0 to be -5"/>') };

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

const downloads = () => world.github.requests.filter(({ service }) => service === 'storage');

/** A checked pull request, and a way to end a workflow on its head with these files as its artifact. */
async function openTested(options) {
  const { repo, openPull } = openShop(world, { ticket: { criteria: CRITERIA.slice(0, 2) }, ...options });
  const pull = openPull({ files: FILES });
  await world.settle();
  world.clearLogs();
  async function runCi(files, { sha = pull.headSha, name = 'test-results', expired = false, ...run } = {}) {
    const workflow = repo.addWorkflowRun(sha, 'CI', run);
    if (files) repo.uploadArtifact(workflow, name, await zipOf(files)).expired = expired;
    repo.completeWorkflowRun(workflow, 'success', { test: 'success' });
    await world.settle();
    return workflow;
  }
  async function push(files = UNRELATED) {
    pull.push(files);
    await world.settle();
  }
  return { repo, pull, runCi, push, statuses: () => statusesIn(checkOn(pull).summary) };
}

test('a push, then a workflow with a zipped artifact, lead to one edit of the one comment', async () => {
  const { pull, runCi, push } = await openTested();
  await push();
  expect(world.github.requests.filter(({ path }) => path.includes('/actions/'))).toEqual([]);
  await runCi(PASSED);
  expect(commentWrites(world.github).map(({ method }) => method)).toEqual(['PATCH']);
  expect(reportOn(pull).body).toContain(`🧪 \`${TITLE}\` passed.`);
  expect(reportOn(pull).body).toMatch(/No test ran these lines: `src\/ledger.ts:\d/);
});

test('later events use the same results without a second download, even once the state is lost', async () => {
  const { pull, runCi } = await openTested();
  await runCi(PASSED);
  pull.edit({ body: 'Now with a description.' });
  await world.settle();
  expect(downloads()).toHaveLength(1);
  await world.loseState();
  pull.edit({ body: 'And another.' });
  await world.settle();
  expect(checkOn(pull).summary).toContain('🧪');
  expect(commentWrites(world.github)).toHaveLength(1);
});

test('a failed test contradicts its criterion, and only a run that ends otherwise is news', async () => {
  const { pull, runCi, push, statuses } = await openTested();
  await runCi(FAILED);
  expect(statusesIn(reportOn(pull).body)).toEqual(['contradicted', 'evidenced']);
  expect(reportOn(pull).body).toMatch(/The test .?`converts coupon codes.* failed with `expected 0 to be -5`/);

  world.clearLogs();
  await runCi(FAILED);
  await push();
  expect(statuses()).toEqual(['evidenced', 'evidenced']);
  await runCi(FAILED);
  expect(commentWrites(world.github)).toEqual([]);

  await runCi(PASSED);
  expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'evidenced']);
  expect(commentWrites(world.github)).toHaveLength(1);
});

test('reports of an earlier head, or of a workflow that checks out the base, are never used', async () => {
  const { pull, runCi, push, statuses } = await openTested();
  const earlier = pull.headSha;
  await push();
  await runCi(FAILED, { sha: earlier });
  await runCi(FAILED, { event: 'pull_request_target' });
  expect([statuses(), downloads()]).toEqual([['evidenced', 'evidenced'], []]);
});

test('a workflow that ended before the pull request was opened is found', async () => {
  const { repo, pull, runCi } = await openTested();
  pull.close();
  await world.settle();
  await runCi(FAILED, { event: 'push' });
  const second = repo.openPull({ title: pull.title, sameHeadAs: pull });
  await world.settle();
  expect(statusesIn(reportOn(second).body)[0]).toBe('contradicted');
});

test("a re-run of the failed jobs replaces the earlier attempt's result, under any name", async () => {
  const { repo, runCi, statuses } = await openTested();
  const run = await runCi(FAILED, { name: 'tests-1' });
  run.at = world.github.now(60);
  repo.uploadArtifact(run, 'tests-2', Buffer.from(couponReport()), { at: world.github.now(90) });
  repo.completeWorkflowRun(run, 'success');
  await world.settle();
  expect(statuses()).toEqual(['evidenced', 'evidenced']);
});

test('`reports` narrows which artifacts are downloaded', async () => {
  const { runCi } = await openTested({ settings: 'reports: [unit-*]' });
  await runCi(FAILED, { name: 'flaky-tests' });
  expect(downloads()).toEqual([]);
  await runCi(PASSED, { name: 'unit-linux' });
  expect(downloads()).toHaveLength(1);
});

test('a storage that cannot be reached costs no verdict, is named, and is tried again', async () => {
  const { pull, runCi, statuses } = await openTested();
  world.github.fail({ path: '/storage/' }, { status: 503, times: 1 });
  await runCi(FAILED);
  expect(checkOn(pull).summary).toContain("could not be downloaded. GitHub's storage answered 503.");
  pull.edit({ body: 'Again.' });
  await world.settle();
  expect(statuses()[0]).toBe('contradicted');
});

test("a withheld ticket's rows show no test's name or message", async () => {
  const { pull, runCi } = await openTested({ private: false });
  await runCi(FAILED);
  expect(statusesIn(checkOn(pull).summary)[0]).toBe('contradicted');
  expect(JSON.stringify(world.github.writes)).not.toMatch(/lower case|expected 0|cart\.test|ledger/);
});

describe('with require_tests', () => {
  const settings = 'mode: enforce\nrequire_tests: true';

  test('a criterion waits for CI, is a gap if no test passed, and says nothing new after the next push', async () => {
    const { repo, pull, runCi, push, statuses } = await openTested({ settings });
    expect(statuses()).toEqual(['unchecked', 'unchecked']);
    repo.addWorkflowRun(pull.headSha, 'Stuck', { at: world.github.now(-25 * 3600) });
    const slow = repo.addWorkflowRun(pull.headSha, 'Slow');
    await runCi(PASSED);
    expect(statuses()).toEqual(['evidenced', 'unchecked']);
    repo.completeWorkflowRun(slow, 'success');
    await world.settle();
    expect([statusesIn(reportOn(pull).body), checkOn(pull).conclusion]).toEqual([['evidenced', 'partial'], 'failure']);

    world.clearLogs();
    await push();
    await runCi(PASSED);
    expect(commentWrites(world.github)).toEqual([]);
  });

  test.each([
    ['damaged', { 'junit.xml': couponReport().slice(0, -20) }, {}, '`test-results/junit.xml` is cut short'],
    ['expired', PASSED, { expired: true }, '`test-results` has expired'],
  ])('a report that is %s is named, and is no gap', async (_, files, options, cause) => {
    const { pull, runCi, statuses } = await openTested({ settings });
    await runCi(files, options);
    expect(statuses()).toEqual(['unchecked', 'unchecked']);
    expect(reportOn(pull).body).toContain(cause);
  });

  test('an installation that may not read workflows is told which permission it lacks', async () => {
    const { pull, runCi } = await openTested({ settings });
    const hidden = world.github.fail({ path: '/actions/runs' }, { status: 403, times: Infinity });
    await runCi(PASSED);
    hidden.clear();
    expect(checkOn(pull).summary).toContain('without the permission `actions: read`');
  });
});
