import { checkOn, repliesOn, reportOn, statusesIn } from './reading.js';
import { CRITERIA, DELIVERS, delivering, openShop, UNRELATED } from './shop.js';
import { startWorld } from './world.js';

const ENFORCE = 'mode: enforce\nskip:\n  labels: [no-ticket]\n';

let world;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world.close());

async function gated(spec, options) {
  const shop = openShop(world, { settings: ENFORCE, ...options });
  const pull = shop.openPull(spec);
  await world.settle();
  return { ...shop, pull };
}

async function mayMerge(pull) {
  await world.settle();
  return ['success', 'neutral', 'skipped'].includes(checkOn(pull).conclusion);
}

const issueBody = (criteria) => `## Acceptance criteria\n${criteria.map((text) => `- [ ] ${text}`).join('\n')}`;

test('the gate fails under the score, and passes once the rest is pushed', async () => {
  const { pull } = await gated();
  expect(checkOn(pull)).toMatchObject({ conclusion: 'failure', summary: expect.stringContaining('33 is under 80') });
  pull.push(delivering(2, 3));
  expect(await mayMerge(pull)).toBe(true);
});

describe('the author alone cannot open the gate', () => {
  test('by their own commands, which another maintainer can repeat', async () => {
    const { pull } = await gated();
    pull.comment('/confirm 2\n/waive 3 later\n/accept\n/pass trust me');
    expect(await mayMerge(pull)).toBe(false);
    expect(repliesOn(pull)).toHaveLength(1);
    pull.comment('/confirm 2\n/waive 3 later', { by: 'maya' });
    expect(await mayMerge(pull)).toBe(true);
  });

  test("by editing a maintainer's comment into a command", async () => {
    const { pull } = await gated();
    pull.editComment(pull.comment('Looks fine', { by: 'maya' }), '/pass fine', { by: 'dana' });
    pull.push(UNRELATED);
    expect(await mayMerge(pull)).toBe(false);
  });

  test('by copying the marker of a passed pull request into our comment', async () => {
    const { pull, openPull } = await gated();
    pull.comment('/confirm 2\n/confirm 3', { by: 'maya' });
    const other = openPull({ message: 'Again' });
    await world.settle();
    other.editComment(reportOn(other), reportOn(pull).body, { by: 'dana' });
    other.push(UNRELATED);
    expect(await mayMerge(other)).toBe(false);
  });

  test('by "Part of", until another maintainer accepts it', async () => {
    const { key, pull } = await gated();
    pull.edit({ title: 'Add coupons', body: `Part of ${key}` });
    expect(await mayMerge(pull)).toBe(false);
    pull.comment('/accept', { by: 'maya' });
    expect(await mayMerge(pull)).toBe(true);
  });

  test('by a skip label, until another maintainer adds it', async () => {
    const { pull } = await gated();
    pull.label('no-ticket');
    expect(await mayMerge(pull)).toBe(false);
    pull.unlabel('no-ticket');
    pull.label('no-ticket', { by: 'maya' });
    expect(await mayMerge(pull)).toBe(true);
    expect(checkOn(pull).summary).toContain('from maya');
  });

  test("by editing a GitHub issue's criteria, until another maintainer accepts them", async () => {
    const { repo, openPull } = openShop(world, { settings: ENFORCE });
    const issue = repo.openIssue({ body: issueBody(CRITERIA), author: 'maya' });
    const pull = openPull({ title: 'Add coupons', body: `Closes #${issue.number}` });
    await world.settle();
    issue.edit({ body: issueBody(CRITERIA.slice(0, 1)), by: 'dana' });
    expect(await mayMerge(pull)).toBe(false);
    expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced']);
    pull.comment('/accept', { by: 'maya' });
    expect(await mayMerge(pull)).toBe(true);
  });

  test('by dropping the ticket, or swapping it for an easier one', async () => {
    const { pull } = await gated({ message: 'Work' });
    pull.edit({ title: 'Add coupons' });
    expect(await mayMerge(pull)).toBe(false);
    pull.edit({ title: `${openShop(world, { ticket: { criteria: CRITERIA.slice(0, 1) } }).key} Add coupons` });
    expect(await mayMerge(pull)).toBe(false);
  });

  test('by changing the settings in the pull request', async () => {
    const { pull } = await gated({ files: { ...DELIVERS[1], '.github/pr-agent.yml': 'mode: advise\n' } });
    expect(await mayMerge(pull)).toBe(false);
  });

  test("by earlier pull requests' evidence alone", async () => {
    const { pull, openPull } = await gated({ files: delivering(1, 2, 3) });
    pull.merge();
    const rider = openPull({ files: UNRELATED });
    expect(await mayMerge(rider)).toBe(false);
    expect(checkOn(rider).summary).toContain('all the evidence is from earlier pull requests');
  });

  test('by a second pull request on the same head with an easier ticket', async () => {
    const { repo, pull } = await gated({ message: 'Work' });
    repo.createBranch('other');
    const easy = openShop(world, { ticket: { criteria: CRITERIA.slice(0, 1) } }).key;
    const twin = repo.openPull({ title: `${easy} Add coupons`, sameHeadAs: pull, base: 'other' });
    expect(await mayMerge(twin)).toBe(false);
    pull.close();
    expect(await mayMerge(twin)).toBe(true);
  });
});

test('a maintainer can pass a commit on the record, even while Jira is down, and the next push is held again', async () => {
  const { pull } = await gated();
  const outage = world.jira.fail('GET', { status: 503, times: Number.POSITIVE_INFINITY });
  pull.comment('/pass urgent fix', { by: 'maya' });
  expect(await mayMerge(pull)).toBe(true);
  expect(checkOn(pull).summary).toContain('Passed by maya: urgent fix');
  pull.push(UNRELATED);
  expect(await mayMerge(pull)).toBe(false);
  expect(checkOn(pull)).toMatchObject({ conclusion: 'action_required', title: 'Could not check' });
  outage.stop();
});

test('a ticket without criteria holds the merge, since neutral would let it through', async () => {
  const { pull } = await gated({}, { ticket: { criteria: [] } });
  expect(checkOn(pull).conclusion).toBe('action_required');
});

test('a broken settings file is named with its line, and keeps the gate shut', async () => {
  const { pull } = await gated({ files: delivering(1, 2, 3) }, { settings: 'mode: enforce\nmin_scor: 10\n' });
  expect(checkOn(pull).conclusion).toBe('action_required');
  expect(checkOn(pull).summary.replaceAll('\\', '')).toMatch(/pr-agent\.yml, line 2.*Did you mean "min_score"/);
});

test.each([
  ['passes', delivering(1, 2, 3), 'success'],
  ['fails', DELIVERS[1], 'failure'],
])('a merge queue is not left waiting for a pull request that %s', async (_, files, conclusion) => {
  const { pull } = await gated({ files });
  const { head_sha } = pull.enqueue().payload.merge_group;
  await world.settle();
  expect(pull.ourChecks(head_sha)).toMatchObject([{ status: 'completed', conclusion }]);
});
