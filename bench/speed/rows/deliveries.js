import { createHmac, randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { startService } from '../../../test/support/command.js';
import { inTurns, ratio, timed } from '../figures.js';
import { withService } from '../service.js';

const CONNECTIONS = 32;
const DELIVERIES = 2000;
const INSTALLATIONS = 100;
const EMPTY_PROBOT = fileURLToPath(new URL('../empty-probot.js', import.meta.url));

const EXAMPLE = createRequire(import.meta.url)('@octokit/webhooks-examples')
  .find(({ name }) => name === 'pull_request')
  .examples.find(({ action }) => action === 'synchronize');

let pulls = 0;

/** GitHub's own example of a push, 24 KB. Each is for another pull request, so each stores a new job. */
function signedDelivery(secret) {
  const number = ++pulls;
  const installation = { id: 1 + (number % INSTALLATIONS) };
  const body = Buffer.from(
    JSON.stringify({ ...EXAMPLE, installation, pull_request: { ...EXAMPLE.pull_request, number } }),
  );
  const headers = {
    'content-type': 'application/json',
    'x-github-event': 'pull_request',
    'x-github-delivery': randomUUID(),
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
  return { body, headers };
}

function post(url, agent, { body, headers }) {
  return new Promise((resolve, reject) => {
    const answered = (response) =>
      response.statusCode === 200
        ? response.resume().on('end', resolve)
        : reject(new Error(`${url} answered ${response.statusCode}.`));
    request(url, { method: 'POST', agent, headers }, answered).on('error', reject).end(body);
  });
}

async function deliveriesPerSecond({ url }, secret) {
  const waiting = Array.from({ length: DELIVERIES }, () => signedDelivery(secret));
  const agent = new Agent({ keepAlive: true });
  const sender = async () => {
    while (waiting.length > 0) await post(`${url}/api/github/webhooks`, agent, waiting.pop());
  };
  const time = await timed(() => Promise.all(Array.from({ length: CONNECTIONS }, sender)));
  agent.destroy();
  return (DELIVERIES * 1000) / time;
}

function measureOn(backend, rounds) {
  return withService({ backend }, async ({ github, server }) => {
    // GitHub keeps the worker's jobs waiting, so that the figure is that of taking events in.
    github.latency = 2 ** 30;
    const probot = await startService([], { bin: EMPTY_PROBOT, env: github.env });
    const sides = [server, probot].map((side) => () => deliveriesPerSecond(side, github.webhooks.secret));
    const rates = await inTurns(sides, { rounds, warmUps: 2 }).finally(() => probot.stop());
    return ratio(`${CONNECTIONS} connections against an empty Probot app, ${backend}`, rates, 'a second', {
      atLeast: 0.75,
    });
  });
}

export async function measure({ rounds = 7 }) {
  return [await measureOn('sqlite', rounds), await measureOn('redis', rounds)];
}
