import { openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
beforeAll(async () => {
  world = await startWorld({ backend: 'sqlite' });
});
afterAll(() => world.close());

const FILES = {
  'src/app.ts': 'start();\n',
  'src/flags.ts': 'export const flags = { giftWrap: false };\n',
  'jobs.yml': 'nightly: purgeExpiredCoupons\n',
};
const CHANGE = {
  'src/app.ts': `import { flags } from './flags';
export function checkout(order) {
  if (flags.giftWrap) order.addCharge('wrapping paper', order.parcels);
}
start(checkout);\n`,
  'src/purge.ts': 'export function purgeExpiredCoupons(store) {\n  store.coupons.deleteExpired();\n}\n',
};
const ticket = {
  criteria: ['The order gets a charge for the wrapping paper of its parcels', 'Expired coupons are purged'],
};

async function rowsOf(settings) {
  const { repo, key, openPull } = openShop(world, { files: FILES, ticket, settings });
  const pull = openPull({ files: CHANGE });
  await world.settle();
  const rows = async (...args) => (await world.cli(...args, '--json')).json.verification_result.tickets[0].criteria;
  return {
    service: await rows('state', 'show', '--pr', pull.key),
    local: await rows('verify', '--ticket', key, '--repo', repo.git.directory, '--head', pull.headSha),
  };
}

test('the service and a local run give the same rows where files outside the diff decide them', async () => {
  const { service, local } = await rowsOf();
  expect(service).toMatchObject([
    { status: 'manual', reason: expect.stringContaining('`giftWrap`') },
    { status: 'evidenced' },
  ]);
  expect(local).toEqual(service);
});

test('an excluded file outside the diff decides nothing, in the service or in a local run', async () => {
  const { service, local } = await rowsOf('exclude: [src/flags.ts]');
  expect(service[0].status).toBe('evidenced');
  expect(local).toEqual(service);
});
