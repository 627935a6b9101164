// Faults of the machine that the service runs on, and of its Redis.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { runCommand } from '../support/command.js';
import { startRedis } from '../support/redis.js';
import { until } from '../support/until.js';
import { expectCurrent, statusesFor } from './invariants.js';
import { DELIVERS, openShop } from './shop.js';
import { startWorld } from './world.js';

let world;
const cleanUps = [];
afterEach(async () => {
  await world.close();
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});

/** Passes each connection on to the Redis that `target` names at the time. Gives its port. */
async function relay(server, event, target) {
  server.on(event, (socket) => {
    const onward = connect(new URL(target().url).port, '127.0.0.1');
    for (const end of [socket, onward]) end.on('error', () => {});
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanUps.push(() => void server.close());
  return server.address().port;
}

test('the service works on when its log cannot be written', async () => {
  world = await startWorld();
  world.server.closeStderr();
  const pull = openShop(world).openPull();
  await world.settle();
  expectCurrent(pull, statusesFor([1]));
  expect(await world.server.stop()).toBe(0);
});

test('on SQLite, a spent rate limit outlives a restart', async () => {
  world = await startWorld({ config: { rate_limits: { per_ticket: 2 } } });
  const pull = openShop(world).openPull();
  await world.settle();
  await world.server.stop();
  await world.serve();
  pull.push(DELIVERS[2]);
  await world.github.deliverPending();
  const ended = await until(() =>
    world.server.logs().find(({ job, seconds }) => job === `pull:${pull.key}` && seconds),
  );
  expect(ended.msg).toBe('job put off');
});

test('a rediss:// connection names the server that it wants', async () => {
  world = await startWorld({ backend: 'redis', serve: false });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(world.dir, name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const names = [];
  const server = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ servername }) =>
    names.push(servername),
  );
  const port = await relay(server, 'secureConnection', () => world.redis);
  const env = { ...world.env, REDIS_URL: `rediss://localhost:${port}`, NODE_EXTRA_CA_CERTS: cert };
  expect(await runCommand(['state', 'stats'], { env, cwd: world.dir })).toMatchObject({ status: 0, stderr: '' });
  expect(names).toEqual(['localhost']);
});

test('after a failover that leaves the old primary read-only, the service finds the new one', async () => {
  world = await startWorld({ backend: 'redis', serve: false });
  const successor = await startRedis();
  cleanUps.push(() => successor.stop());
  let primary = world.redis;
  await world.serve({ REDIS_URL: `redis://127.0.0.1:${await relay(createServer(), 'connection', () => primary)}` });
  const pull = openShop(world).openPull();
  await world.settle();

  primary = successor;
  await world.redis.client.replicaof('127.0.0.1', new URL(successor.url).port);
  await until(async () => (await fetch(`${world.server.url}/readyz`)).ok);
  pull.push(DELIVERS[2]);
  await world.settle();
  expectCurrent(pull, statusesFor([1, 2]));
});
