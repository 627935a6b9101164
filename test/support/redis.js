import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { ensureRedis } from '../../scripts/ensure-redis.js';

/** A real Redis on a free loopback port. It keeps its data through `down`, `up` and `restart`; `stop` removes it. */
export async function startRedis({ password } = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'pr-agent-redis-'));
  const settings = ['--dir', dir, ...(password ? ['--requirepass', password] : [])];
  let { port, server } = await launchOnFreePort(settings);
  const url = `redis://${password ? `:${encodeURIComponent(password)}@` : ''}127.0.0.1:${port}`;
  const client = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => 20, disconnectTimeout: 0 });
  client.on('error', () => {});
  await client.ping();

  async function end(signal) {
    if (server.exitCode !== null || server.signalCode !== null) return;
    server.kill('SIGCONT');
    server.kill(signal);
    await once(server, 'exit');
  }

  // Killed outright, Redis may lose its last second of writes.
  const down = () => end('SIGTERM');

  async function up() {
    server = await launch(port, settings);
    await client.ping();
  }

  return {
    url,
    client,
    down,
    up,
    /** Keeps its connections open but answers nothing, until `thaw`. */
    freeze: () => server.kill('SIGSTOP'),
    thaw: () => server.kill('SIGCONT'),
    flush: () => client.flushall(),
    async restart() {
      await down();
      await up();
    },
    async stop() {
      client.disconnect();
      await end('SIGKILL');
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** Another test may take the port between our look and the server's start. */
async function launchOnFreePort(settings) {
  for (let tries = 1; ; tries++) {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    try {
      return { port, server: await launch(port, settings) };
    } catch (error) {
      if (tries === 5) throw error;
    }
  }
}

function launch(port, settings) {
  const args = ['--port', String(port), '--bind', '127.0.0.1', '--appendonly', 'yes', '--save', '', ...settings];
  const server = spawn(ensureRedis(), args, { stdio: ['ignore', 'pipe', 'inherit'] });
  return new Promise((resolve, reject) => {
    let output = '';
    server.stdout.on('data', (chunk) => {
      output += chunk;
      if (output.includes('Ready to accept connections')) resolve(server);
    });
    server.on('error', reject);
    server.on('exit', () => reject(new Error(`redis-server ended before it was ready:\n${output}`)));
  });
}
