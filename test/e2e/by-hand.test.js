import { runCommand } from '../support/command.js';
import { checkOn, commentWrites, reportOn } from './reading.js';
import { CRITERIA, DELIVERS, delivering, openShop, UNRELATED } from './shop.js';
import { BACKENDS, startWorld } from './world.js';

describe.each(BACKENDS)('beside a server on %s', (backend) => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ backend });
  });
  afterAll(() => world.close());

  const json = async (...args) => (await world.cli(...args, '--json')).json;

  test('the service, which has only what it fetches, gives the same result as a local verify', async () => {
    const files = { 'src/tax.py': 'def round_tax(cents):\n    return cents\n', 'docs/vouchers.md': '# Vouchers\n' };
    const { repo, key, openPull } = openShop(world, { files, settings: 'definition_of_done: [Unit tests are added]' });
    const pull = openPull({
      files: { ...delivering(1, 3), ...UNRELATED, 'src/tax.py': null, 'logo.png': Buffer.from([0, 1]) },
    });
    repo.commit({ 'src/later.ts': 'export const later = 1;\n' });
    await world.settle();
    const gist = ({ commit_sha, base_sha, files_hash, verification_result: { tickets, ...rest } }) => [
      commit_sha,
      base_sha,
      files_hash,
      tickets[0].criteria,
      rest,
    ];
    const local = await json('verify', '--ticket', key, '--repo', repo.git.directory, '--head', pull.headSha);
    expect(gist(local)).toEqual(gist(await json('state', 'show', '--pr', pull.key)));
  });

  test('verify --pr reuses the stored result and says so, --force does not, and neither writes', async () => {
    const pull = openShop(world).openPull();
    await world.settle();
    world.clearLogs();
    expect(await json('verify', '--pr', pull.key)).toMatchObject({ pr_key: pull.key, cached: true });
    expect((await world.cli('verify', '--pr', pull.url)).stdout).toMatch(/result reused, \d+ seconds? old/);
    expect(await json('verify', '--pr', pull.key, '--force')).toMatchObject({ cached: false, age_seconds: 0 });
    expect([...world.github.writes, ...world.jira.writes]).toEqual([]);
  });

  test('verify --pr --publish writes what the service would, once', async () => {
    const { key, openPull } = openShop(world);
    const pull = openPull();
    const events = world.github.takeEvents();
    expect((await world.cli('verify', '--pr', pull.key, '--publish')).status).toBe(0);
    expect([reportOn(pull), checkOn(pull), ...world.jira.comments(key)]).toHaveLength(3);
    world.clearLogs();
    await world.github.deliver(events[0]);
    await world.settle();
    expect([...world.github.writes, ...world.jira.writes]).toEqual([]);
  });

  test("a person's token reads any project that it can, where the service reads only mapped ones", async () => {
    const pull = openShop(world, { key: 'OPS-1' }).openPull();
    const env = { ...world.env, APP_ID: '', GITHUB_TOKEN: world.github.personalToken('maya') };
    const { json } = await runCommand(['verify', '--pr', pull.key, '--json'], { env });
    expect(json.verification_result).toMatchObject({ compliance_score: 33, tickets: [{ key: 'OPS-1' }] });
  });

  test('analyze writes to Jira only with --publish, and state show prints its result', async () => {
    const { key } = openShop(world);
    const { analysis_result } = await json('analyze', '--ticket', key.toLowerCase());
    expect(analysis_result.criteria).toHaveLength(CRITERIA.length);
    expect(world.jira.comments(key)).toEqual([]);
    expect(await json('state', 'show', '--ticket', key)).toMatchObject({ ticket_key: key, analysis_result });
    await world.cli('analyze', '--ticket', key, '--publish');
    await world.cli('analyze', '--ticket', key, '--publish');
    expect(world.jira.comments(key)).toMatchObject([{ edits: 0 }]);
  });

  test('state clear --all touches only our results, and causes no second comment', async () => {
    const { key, openPull } = openShop(world);
    const pull = openPull();
    await world.settle();
    await world.redis?.client.set('someone:else', 'kept');
    expect((await json('state', 'clear', '--all')).cleared).toBeGreaterThan(1);
    expect((await json('state', 'stats')).entries).toEqual({ pull_requests: 0, tickets: 0, local: 0 });
    expect(await (world.redis?.client.get('someone:else') ?? 'kept')).toBe('kept');
    world.clearLogs();
    pull.push(UNRELATED);
    await world.settle();
    expect(commentWrites(world.github)).toEqual([]);
    expect(world.jira.comments(key)).toHaveLength(1);
    expect((await world.cli('state', 'stats')).stdout).toMatch(/Suppressed.*same findings/s);
  });

  test('a missing pull request is bad input, and an outage is exit status 3', async () => {
    const { repo, key, openPull } = openShop(world);
    const pull = openPull({ files: DELIVERS[2] });
    world.github.takeEvents();
    expect(await world.cli('verify', '--pr', `${repo.name}#99`)).toMatchObject({ status: 2, stdout: '' });
    world.jira.fail(`/issue/${key}`, { html: '<html>Log in</html>' });
    const { status, stderr } = await world.cli('verify', '--pr', pull.key);
    expect([status, stderr.trim().split('\n').length]).toEqual([3, 1]);
  });
});
