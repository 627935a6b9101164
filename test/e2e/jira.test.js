import { until } from '../support/until.js';
import { checkOn, commentWrites, reportOn, statusesIn } from './reading.js';
import { CRITERIA, DELIVERS, openShop } from './shop.js';
import { startWorld } from './world.js';

const SITES = [
  ['Cloud', {}],
  ['Data Center', { flavor: 'data-center', contextPath: '/jira' }],
];

const VAGUE = ['Checkout is user-friendly', 'TBD'];

describe.each(SITES)('on Jira %s', (_, jira) => {
  let world;
  let count = 9000;
  beforeAll(async () => {
    world = await startWorld({ jira, config: { jira: { ask_for_criteria: ['Story'] } } });
  });
  afterAll(() => world.close());

  async function reported(options) {
    const shop = openShop(world, options);
    const pull = shop.openPull();
    await world.settle();
    world.clearLogs();
    return { ...shop, pull };
  }

  async function created(spec, project = `NEW${++count}`) {
    const key = `${project}-${++count}`;
    world.jira.addIssue(key, spec);
    await world.jira.deliver(world.jiraUrl, 'issue_created', key);
    await world.settle();
    return key;
  }

  test("the ticket's one comment gives the grade and where its pull request stands", async () => {
    const { key, pull } = await reported();
    const [comment, ...others] = world.jira.comments(key);
    expect(others).toEqual([]);
    expect(comment).toMatchObject({ ours: true, edits: 0 });
    expect(comment.text).toContain(pull.key);
    expect(comment.text).toContain(CRITERIA[2]);
  });

  test('editing a criterion updates the Jira comment and the open pull request, and causes no loop', async () => {
    const { key, pull } = await reported();
    await world.editTicket(key, { criteria: CRITERIA.with(2, 'The changelog mentions gift cards') });
    expect(reportOn(pull)).toMatchObject({
      edits: 1,
      body: expect.stringContaining('The changelog mentions gift cards'),
    });
    expect(checkOn(pull).summary).toContain('gift cards');
    expect(world.jira.comments(key)).toMatchObject([{ text: expect.stringContaining('gift cards') }]);
    expect(world.jira.writes.length).toBeLessThanOrEqual(2);
    expect(world.jira.deliveries.at(-1)).toMatchObject({ event: 'comment_updated', status: 200 });
  });

  test("a linked ticket's change refreshes the result", async () => {
    const { key, pull } = await reported();
    const other = await created({ title: 'Price list', criteria: CRITERIA });
    world.jira.link(key, other, 'Blocks');
    await world.editTicket(key, {});
    const analysedAt = async () => (await world.cli('state', 'show', '--pr', pull.key, '--json')).json.last_analyzed;
    const before = await analysedAt();
    await world.editTicket(other, { status: 'Done' });
    expect((await analysedAt()) > before).toBe(true);
    expect(commentWrites(world.github)).toEqual([]);
  });

  test('changing the assignee writes nothing', async () => {
    const { key } = await reported();
    await world.editTicket(key, { assignee: 'maya' });
    expect([...world.github.writes, ...world.jira.writes]).toEqual([]);
  });

  test('a moved ticket is followed, and keeps its one comment', async () => {
    const { key, pull } = await reported();
    const moved = `SHOP-${++count}`;
    world.jira.moveIssue(key, moved);
    await world.editTicket(moved, {});
    expect(reportOn(pull).body).toContain(`[${moved}]`);
    expect(world.jira.comments(moved)).toHaveLength(1);
  });

  test('a move is followed though over 100 edits came after it', async () => {
    const { key, pull } = await reported();
    const moved = `SHOP-${++count}`;
    world.jira.moveIssue(key, moved);
    for (let n = 0; n < 130; n++) world.jira.editIssue(moved, { assignee: `dev-${n}` });
    await world.editTicket(moved, {});
    expect(reportOn(pull).body).toContain(`[${moved}]`);
  });

  test("an event that gives only the issue's id is followed", async () => {
    const { key, pull } = await reported();
    const { id } = world.jira.addIssue(`SHOP-${++count}`, { title: 'Price list' });
    world.jira.link(key, `SHOP-${count}`, 'Blocks');
    world.jira.editIssue(key, { criteria: ['The changelog mentions gift cards'] });
    const issueLink = { sourceIssueId: Number(id), destinationIssueId: Number(id) };
    const body = JSON.stringify({ webhookEvent: 'issuelink_created', issueLink });
    await fetch(world.jiraUrl, { method: 'POST', headers: { 'x-pr-agent-secret': world.jira.secret }, body });
    await world.settle();
    expect(world.jira.requests.map(({ path }) => path)).toContainEqual(expect.stringContaining(`/issue/${id}`));
    expect(reportOn(pull).body).toContain('gift cards');
  });

  test('a key that the description corrects is not linked by the branch, and a commit footer links', async () => {
    const { key, openPull } = openShop(world);
    const stale = openShop(world).key;
    const corrected = openPull({ title: 'Add coupons', branch: `${stale}-coupons`, body: `~~${stale}~~ Fixes ${key}` });
    const footer = openPull({ title: 'Add coupons', message: `Add coupons\n\n${key}` });
    await world.settle();
    for (const pull of [corrected, footer]) expect(reportOn(pull).body).toContain(`[${key}]`);
    expect(reportOn(corrected).body).not.toContain(`[${stale}]`);
  });

  test('a vague ticket gets advice, which is edited in place once it is repaired', async () => {
    const key = await created({ criteria: VAGUE });
    expect(world.jira.comments(key)).toMatchObject([{ text: expect.stringContaining('user-friendly') }]);
    await world.editTicket(key, { criteria: CRITERIA });
    expect(world.jira.comments(key)).toMatchObject([{ edits: 1, text: expect.not.stringContaining('user-friendly') }]);
  });

  test('a good ticket gets no comment, nor one without criteria unless its type is asked for them', async () => {
    const good = await created({ criteria: CRITERIA });
    const task = await created({ type: 'Task', description: 'Tidy the cart.' });
    const story = await created({ type: 'Story', description: 'Tidy the cart.' });
    expect([good, task, story].map((key) => world.jira.comments(key).length)).toEqual([0, 0, 1]);
  });

  test('a bulk edit of old tickets gets no comment, and an import of new ones only a few', async () => {
    world.clearLogs();
    for (let n = 0; n < 3; n++)
      await world.editTicket(await created({ criteria: VAGUE, created: '2020-01-01' }), { title: 'Old' });
    expect(world.jira.writes).toEqual([]);
    for (let n = 0; n < 12; n++) await created({ criteria: VAGUE }, 'IMPORT');
    expect(world.jira.writes).toHaveLength(5);
  });

  test('on Service Management the comment is internal', async () => {
    const { key } = await reported({ ticket: { serviceDesk: true } });
    expect(world.jira.comments(key)).toMatchObject([{ internal: true }]);
  });

  test("a sub-task without criteria shows its parent's, unscored, in the check alone", async () => {
    const parent = openShop(world).key;
    const { pull } = await reported({ ticket: { parent, criteria: [] } });
    expect(checkOn(pull).summary).toContain("_(parent's)_");
    expect(checkOn(pull).title).not.toContain('score');
    expect(pull.ourComments).toEqual([]);
  });

  test('a missing ticket is named as that, and never as one without criteria', async () => {
    const pull = openShop(world).openPull({ title: 'SHOP-99999 Add coupons' });
    await world.settle();
    expect(checkOn(pull)).toMatchObject({ conclusion: 'neutral', title: 'Could not read SHOP-99999' });
    expect(pull.ourComments).toEqual([]);
  });

  test('an expired token is named in the check, and the last good report stays', async () => {
    const { pull } = await reported();
    world.jira.expireToken();
    pull.push(DELIVERS[2]);
    await world.settle();
    world.jira.renewToken();
    expect(checkOn(pull).summary).toContain('may have expired');
    expect(reportOn(pull).edits).toBe(0);
    pull.comment('/reverify');
    await world.settle();
    expect(statusesIn(reportOn(pull).body)).toEqual(['evidenced', 'evidenced', 'missing', 'manual']);
  });

  test('a project that is not mapped to the repository is never read, and the check says how to map it', async () => {
    world.jira.addIssue('HR-1', { criteria: CRITERIA });
    const pull = openShop(world).openPull({ title: 'HR-1 Add coupons' });
    world.clearLogs();
    await world.settle();
    expect(world.jira.requests).toEqual([]);
    expect(checkOn(pull).summary).toContain('`jira.projects`');
  });

  test.each(['hmac', 'header', 'token'])(
    'a webhook is taken with its %s, and refused with a wrong one',
    async (auth) => {
      const { key } = openShop(world);
      const send = (options) => world.jira.deliver(world.jiraUrl, 'issue_updated', key, { auth, ...options });
      expect([(await send()).status, (await send({ secret: 'wrong' })).status]).toEqual([200, 401]);
    },
  );
});

test.each(SITES)(
  'on %s with no secret the route is closed, and polling finds an edit past a bad project',
  async (_, jira) => {
    const config = { jira: { poll_interval: 0.5, projects: { '*': ['GONE', 'SHOP'] } } };
    const world = await startWorld({ jira, env: { JIRA_WEBHOOK_SECRET: '' }, config });
    try {
      const { key, openPull } = openShop(world);
      const pull = openPull();
      await world.settle();
      world.jira.editIssue(key, { criteria: ['The changelog mentions gift cards'] });
      expect((await world.jira.deliver(world.jiraUrl, 'issue_updated', key, { secret: '' })).status).toBe(403);
      await until(() => reportOn(pull).body.includes('gift cards'));
    } finally {
      await world.close();
    }
  },
);
