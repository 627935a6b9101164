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
  const shop = openShop(world, { settings: ENFORCE, ticket: { criteria: CRITERIA.slice(0, 3) }, ...options });
  const pull = shop.openPull(spec);
  await world.settle();
  return { ...shop, pull };
}

async function mayMerge(pull) {
  await world.settle();
  return ['success', 'neutral', 'skipped'].includes(checkOn(pull).conclusion);
}

const issueBody = (criteria) => `## Acceptance criteria\n${criteria.map((text) => `- [ ] ${text}`).join('\n')}`;

test('one gap fails the gate, however much else is delivered', async () => {
  const { pull } = await gated({ files: delivering(1, 2) });
  expect(checkOn(pull)).toMatchObject({ conclusion: 'failure', title: '1 gap · 2 of 3 criteria have evidence' });
  expect(checkOn(pull).summary).toContain('criterion 3 is not delivered');
  pull.push(DELIVERS[3]);
  expect(await mayMerge(pull)).toBe(true);
});

test('a criterion that needs a person holds the merge until another maintainer approves that very commit', async () => {
  const { pull } = await gated({ files: delivering(1, 2, 3) }, { ticket: { criteria: CRITERIA } });
  expect(checkOn(pull)).toMatchObject({
    conclusion: 'action_required',
    title: 'No gaps found · 3 of 4 criteria have evidence · 1 needs a person',
  });
  pull.review('rita');
  expect(await mayMerge(pull)).toBe(false);
  pull.review('maya');
  expect(await mayMerge(pull)).toBe(true);
  expect(checkOn(pull).summary).toContain('maya approved this commit, and took on criterion 4');
  pull.push(UNRELATED);
  expect(await mayMerge(pull)).toBe(false);
});

describe('with min_score', () => {
  const settings = 'mode: enforce\nmin_score: 60\n';

  test('the gate fails under the score, and passes from it on', async () => {
    const { pull } = await gated({}, { settings, ticket: { criteria: CRITERIA } });
    expect(checkOn(pull)).toMatchObject({ conclusion: 'failure', summary: expect.stringContaining('33 is under 60') });
    pull.push(DELIVERS[2]);
    expect(await mayMerge(pull)).toBe(true);
  });

  test('a second ticket does not make up for the first', async () => {
    const easy = openShop(world, { ticket: { criteria: CRITERIA.slice(0, 2) } }).key;
    const options = { settings, ticket: { criteria: CRITERIA.slice(1, 3) } };
    const { pull } = await gated({ files: delivering(1, 2), body: `Closes ${easy}` }, options);
    expect(checkOn(pull)).toMatchObject({ conclusion: 'failure', summary: expect.stringContaining('50 is under 60') });
  });

  test('the definition of done makes up for nothing, and each of its lines must hold', async () => {
    const done = (number) => `${settings}definition_of_done: [${JSON.stringify(CRITERIA[number - 1])}]`;
    const files = delivering(1, 2);
    const diluted = await gated({ files }, { settings: done(1), ticket: { criteria: CRITERIA.slice(1, 3) } });
    expect(checkOn(diluted.pull).summary).toContain('50 is under 60');
    const undone = await gated({ files }, { settings: done(3), ticket: { criteria: CRITERIA.slice(0, 2) } });
    expect(checkOn(undone.pull).summary).toContain('criterion 3 is not delivered');
  });
});

describe('criteria that change after the first check', () => {
  const [first, second, third] = CRITERIA;

  test('are shown when removed or reworded, and wait for another maintainer, through a loss of state', async () => {
    const { key, pull } = await gated({ files: delivering(1, 2) });
    await world.loseState();
    pull.push(UNRELATED);
    await world.settle();
    await world.editTicket(key, { criteria: [first, second.replace('throws', 'raises')] });
    expect(checkOn(pull)).toMatchObject({ conclusion: 'action_required', title: expect.stringContaining('edited') });
    expect(reportOn(pull).body).toContain(`A criterion was removed. It read: ${third}`);
    expect(reportOn(pull).body).toMatch(/Criterion 2 was reworded. It read: GiftLedger.redeemVoucher throws/);
    pull.comment('/accept');
    expect(await mayMerge(pull)).toBe(false);
    pull.comment('/accept', { by: 'maya' });
    expect(await mayMerge(pull)).toBe(true);
    await world.editTicket(key, { criteria: [first] });
    expect(await mayMerge(pull)).toBe(false);
  });

  test('need nothing when they are only added or reordered', async () => {
    const { key, pull } = await gated({ files: delivering(1, 2, 3) }, { ticket: { criteria: [first, second] } });
    await world.editTicket(key, { criteria: [third, second, first] });
    expect(await mayMerge(pull)).toBe(true);
  });

  test("are shown in advise mode too, whoever edits a GitHub issue's", async () => {
    const { repo, openPull } = openShop(world);
    const issue = repo.openIssue({ body: issueBody([first, third]), author: 'maya' });
    const pull = openPull({ title: 'Add coupons', body: `Closes #${issue.number}` });
    await world.settle();
    issue.edit({ body: issueBody([first]), by: 'maya' });
    await world.settle();
    expect(reportOn(pull).body).toContain(`A criterion was removed. It read: ${third}`);
  });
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

  test("by resetting another maintainer's rejection", async () => {
    const { pull } = await gated({ files: delivering(1, 2, 3) });
    pull.comment('/reject 2 it never stores the voucher', { by: 'maya' });
    pull.comment('/reset 2');
    expect(await mayMerge(pull)).toBe(false);
    pull.comment('/reset 2', { by: 'maya' });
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
