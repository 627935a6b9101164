import { checkOn, commentWrites, reportOn, statusesIn } from './reading.js';
import { BASE, CRITERIA, DELIVERS, openShop, UNRELATED } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

describe.each(BACKENDS)('on %s', (backend) => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ backend });
  });
  afterAll(() => world.close());

  async function reported(spec) {
    const shop = openShop(world);
    const pull = shop.openPull(spec);
    await world.settle();
    world.clearLogs();
    return { ...shop, pull };
  }

  test('a pull request gets one comment, with a row per criterion and links to symbols, and a check', async () => {
    const { repo, key, pull } = await reported();
    const { body } = reportOn(pull);
    expect(statusesIn(body)).toEqual(['evidenced', 'missing', 'missing', 'manual']);
    expect(body).toContain(`[${key}](${world.jira.url}/browse/${key}) Coupons at checkout`);
    expect(body).toContain(`[\`Cart.applyCoupon\`](${repo.url}/blob/${pull.headSha}/src/cart.ts#L`);
    expect(body).toContain('Linked by the title');
    expect(pull.ourChecks()).toMatchObject([
      {
        name: 'Acceptance criteria',
        status: 'completed',
        conclusion: 'neutral',
        title: '2 gaps · 1 of 4 criteria has evidence · 1 needs a person',
      },
    ]);
  });

  test('a redelivery writes nothing', async () => {
    const { pull } = await reported();
    const { event } = world.github.deliveries.find(({ event }) => event.payload.pull_request?.id === pull.id);
    expect(await world.github.deliver(event)).toMatchObject({ status: 200 });
    await world.settle();
    expect(world.github.requests).not.toEqual([]);
    expect([...world.github.writes, ...world.jira.writes]).toEqual([]);
  });

  test('a rebase that moves the lines gets its check, and leaves the comment alone', async () => {
    const { repo, pull } = await reported();
    repo.commit({ 'src/cart.ts': `export const CURRENCY = 'EUR';\n\n${BASE['src/cart.ts']}` });
    pull.rebase();
    await world.settle();
    expect(checkOn(pull).title).toBe('2 gaps · 1 of 4 criteria has evidence · 1 needs a person');
    expect([...commentWrites(world.github), ...world.jira.writes]).toEqual([]);
  });

  test('a push with no news takes at most eight requests, one of them a write', async () => {
    const { pull } = await reported();
    pull.push(UNRELATED);
    await world.settle();
    expect(world.github.requests.filter(({ service }) => service !== 'git').length).toBeLessThanOrEqual(8);
    expect(world.github.writes).toMatchObject([{ method: 'POST', path: expect.stringContaining('/check-runs') }]);
    expect(checkOn(pull).summary).toContain('roundTax');
  });

  test('a push that changes the findings edits the comment in place, and says what changed', async () => {
    const { pull } = await reported();
    const { id } = reportOn(pull);
    pull.push(DELIVERS[2]);
    await world.settle();
    const report = reportOn(pull);
    expect(report).toMatchObject({ id, edits: 1 });
    expect(statusesIn(report.body)).toEqual(['evidenced', 'evidenced', 'missing', 'manual']);
    expect(report.body).toContain('score 67 (was 33)');
    expect(report.body).toContain('Since the last report: criterion 2 gained evidence.');
    expect(report.body).toContain(`Checked \`${pull.headSha.slice(0, 7)}\``);
  });

  test('/reverify gets a reaction, a fresh run and a fresh report', async () => {
    const { pull } = await reported();
    const show = async () => (await world.cli('state', 'show', '--pr', pull.key, '--json')).json;
    const before = await show();
    const command = pull.comment('/reverify', { by: 'maya' });
    await world.settle();
    expect(command.reactions).toEqual(['+1']);
    expect(reportOn(pull).edits).toBe(1);
    expect((await show()).last_analyzed > before.last_analyzed).toBe(true);
  });

  test('a force push from a fork is judged by what it now holds', async () => {
    const { pull } = await reported({ fork: true, author: 'rita' });
    pull.forcePush(DELIVERS[3]);
    await world.settle();
    expect(statusesIn(reportOn(pull).body)).toEqual(['missing', 'missing', 'evidenced', 'manual']);
  });

  test('a GitHub issue that the pull request closes is its ticket', async () => {
    const { repo, openPull } = openShop(world);
    const body = `## Acceptance criteria\n${CRITERIA.map((text) => `- [ ] ${text}`).join('\n')}`;
    const issue = repo.openIssue({ title: 'Coupons', body, author: 'maya' });
    const pull = openPull({ title: 'Add coupons', body: `Closes #${issue.number}` });
    await world.settle();
    expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'missing', 'missing', 'manual']);
    expect(reportOn(pull).body).not.toMatch(/^\s*- \[[ x]\]/m);
    expect(issue.ourComments).toEqual([]);
  });

  test('without a ticket, the check says how to link one and there is no comment', async () => {
    const { pull } = await reported({ title: 'Read UTF-8 prices' });
    expect(pull.ourComments).toEqual([]);
    expect(checkOn(pull)).toMatchObject({ conclusion: 'neutral', title: 'No ticket linked' });
    expect(checkOn(pull).summary).toContain('`SHOP-123`');
  });

  test('a wrong signature is refused and changes nothing', async () => {
    const pull = openShop(world).openPull();
    world.clearLogs();
    const [event] = world.github.takeEvents();
    expect(await world.github.deliver(event, { secret: 'another' })).toMatchObject({ status: 401 });
    await world.settle();
    expect(world.github.requests).toEqual([]);
    expect(await world.cli('state', 'show', '--pr', pull.key)).toMatchObject({ status: 2 });
  });
});
