import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { githubAddressOf } from '../../src/cli/config/environment.ts';
import { startFakeModel } from '../fakes/model/index.js';
import { runCommand } from '../support/command.js';
import { createRepository, removeRepositories } from '../support/git-repository.js';
import { until } from '../support/until.js';
import { checkOn, reportOn } from './reading.js';
import { BASE, CRITERIA, DELIVERS, openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld({ config: { github: { redeliver_interval: 0.2 } } });
});
afterAll(() => world.close());

const delivered = async (done) => {
  await world.github.deliverPending();
  await until(done);
};

test('every request names the API version, and the check links to a page on GitHub', async () => {
  const pull = openShop(world).openPull();
  await delivered(() => pull.ourComments.length);
  const versions = world.github.requests.filter(({ service }) => service !== 'git').map((each) => each.apiVersion);
  expect(new Set(versions)).toEqual(new Set(['2022-11-28']));
  expect(checkOn(pull).detailsUrl).toBe(`${pull.repository.url}/commit/${pull.headSha}/checks`);
});

test('a delivery that was refused for its signature is asked for again, however often it was refused', async () => {
  const pull = openShop(world).openPull();
  const event = world.github.takeEvents().at(-1);
  const listing = world.github.hold({ path: '/app/hook/deliveries' });
  await listing.arrived;
  for (let attempt = 0; attempt < 8; attempt++) {
    const delivery = await world.github.deliver(event, { secret: 'another', redelivery: attempt > 0 });
    expect(delivery.status).toBe(401);
  }
  listing.release();
  await until(() => pull.ourComments.length);
});

test('a linked issue that we may not see comes as a null node, and hides none of the others', async () => {
  const { repo, openPull } = openShop(world);
  const issue = repo.openIssue({ body: `## Acceptance criteria\n- ${CRITERIA[0]}` });
  const pull = openPull({ title: 'Add coupons' });
  pull.linkIssue(world.github.createRepository('other/secret').openIssue());
  pull.linkIssue(issue);
  await delivered(() => pull.ourComments.length);
  expect(reportOn(pull).body).toContain('applyCoupon');
});

test("the API's address follows from a GHE.com host, and can be set", async () => {
  expect(githubAddressOf({ GHE_HOST: 'acme.ghe.com' }).apiUrl).toBe('https://api.acme.ghe.com');
  const issue = openShop(world).repo.openIssue({ body: `## Acceptance criteria\n- ${CRITERIA[0]}` });
  const env = { ...world.env, GHE_HOST: '127.0.0.1:1', GHE_API_URL: `${world.github.apiUrl}/` };
  expect(await runCommand(['analyze', '--ticket', issue.key], { env })).toMatchObject({ status: 0, stderr: '' });
});

test('a rate limit holds every job of its installation, and no other', async () => {
  const [first, second, elsewhere] = ['held/one', 'held/two', 'free/one'].map((name) => openShop(world, { name }));
  const headers = { 'retry-after': '3600' };
  const limit = world.github.fail({ path: '/repos/held/one/pulls/' }, { status: 429, headers });
  first.openPull();
  await delivered(() => limit.hits && world.server.stderr.includes('rate limit'));
  second.openPull();
  const pull = elsewhere.openPull();
  await delivered(() => pull.ourComments.length);
  expect(world.github.requests.filter(({ path }) => path.includes('/held/two'))).toEqual([]);
});

describe('behind a proxy', () => {
  let model;
  let proxy;
  const tunnels = [];
  beforeAll(async () => {
    model = await startFakeModel();
    proxy = createServer().on('connect', ({ url }, client) => {
      tunnels.push(url);
      const target = connect(new URL(`http://${url}`).port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      pipeline(client, target, client, () => {});
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
  });
  afterAll(() => Promise.all([proxy.close(), model.close(), removeRepositories()]));

  async function verifyThroughProxy(provider, env) {
    const { repo } = openShop(world);
    const issue = repo.openIssue({ body: `## Acceptance criteria\n- Coupon codes ignore letter case (${provider})` });
    const clone = createRepository(BASE);
    clone.git('checkout', '-b', 'work');
    clone.commit(DELIVERS[1]);
    world.configure({ model: model.settings(provider) });
    tunnels.length = 0;
    const { GHE_HOST, GHE_PROTOCOL, PR_AGENT_CONFIG, PR_AGENT_DATA_DIR } = world.env;
    const GITHUB_TOKEN = world.github.personalToken('maya');
    const HTTP_PROXY = `127.0.0.1:${proxy.address().port}`;
    const { status, stderr } = await runCommand(['verify', '--ticket', issue.key, '--repo', clone.dir], {
      env: {
        GHE_HOST,
        GHE_PROTOCOL,
        PR_AGENT_CONFIG,
        PR_AGENT_DATA_DIR,
        GITHUB_TOKEN,
        HTTP_PROXY,
        ...model.env,
        ...env,
      },
    });
    expect([status, stderr]).toEqual([0, '']);
    return new Set(tunnels);
  }

  const modelHost = () => new URL(model.settings('openai').base_url).host;

  test('GitHub and the model are reached through it', async () => {
    expect(await verifyThroughProxy('anthropic')).toEqual(new Set([world.env.GHE_HOST, modelHost()]));
  });

  test('a host in NO_PROXY is reached directly', async () => {
    expect(await verifyThroughProxy('openai', { no_proxy: world.env.GHE_HOST })).toEqual(new Set([modelHost()]));
  });
});
