/**
 * A Jira site on loopback, for tests and the demo.
 *
 *   const jira = await startFakeJira({ flavor: 'cloud' | 'data-center', contextPath: '/jira', scoped: true });
 *
 * Settings   env (the JIRA_* variables), settings (for createJira), url, secret
 * Issues     addIssue(key, spec), editIssue(key, spec), moveIssue(key, newKey), hideIssue(key), showIssue(key),
 *            deleteIssue(key), link(from, to, type). A spec has any of: title, description (plain text), criteria
 *            (strings), criteriaField (a field's name, to keep them there), type, status, assignee, parent,
 *            securityLevel, serviceDesk, created (a Date or ISO text), fields (raw values by name), properties.
 * Comments   comments(key) → [{ id, text, body, ours, internal, properties, edits }], addComment(key, text, options),
 *            deleteComment(key, id)
 * Logs       requests and writes → [{ method, path, query, body }], deliveries
 * Faults     fail(match, { status, headers, body, html, drop, times, after }), hold(match, { after }) → { arrived,
 *            release }, latency (ms), pageSize, expireToken({ silently }), renewToken(). A match is a RegExp or a part
 *            of "METHOD /path". With `after`, the request takes effect first.
 * Webhooks   deliver(url, event, key, { secret, auth: 'hmac' | 'header' | 'token' | 'none', format: 'automation' })
 *            → { status, text }. `subscribe(url, options)` also reports every comment written through the API.
 *
 * A request that Jira would not know is answered with 501 and listed in `unexpected`, and `close()` then rejects.
 */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readBody } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createFaults } from './faults.js';
import { route } from './routes.js';
import { BOT, createSite } from './site.js';
import { send } from './webhooks.js';

const TOKEN = 'fake-jira-token-8c1f4e';
const SECRET = 'fake-jira-webhook-secret';
const GATEWAY = '/ex/jira/11111111-2222-3333-4444-555555555555';

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function startFakeJira({ flavor = 'cloud', contextPath = '', scoped = false } = {}) {
  if (flavor !== 'cloud' && flavor !== 'data-center') throw new Error(`Unknown Jira flavor: ${flavor}`);
  const cloud = flavor === 'cloud';
  const server = createServer((request, response) => {
    answer(request, response).catch((error) => {
      fake.unexpected.push(`${request.method} ${request.url}: ${error.message}`);
      response.writeHead(501).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = origin + contextPath;
  const site = createSite(cloud, url);
  const faults = createFaults();
  const authorization = cloud ? `Basic ${btoa(`${BOT.emailAddress}:${TOKEN}`)}` : `Bearer ${TOKEN}`;
  let expired = null;
  let subscriber = null;

  async function answer(request, response) {
    const { pathname, searchParams } = new URL(request.url, origin);
    const viaGateway = scoped && pathname.startsWith(GATEWAY);
    const prefix = viaGateway ? GATEWAY : contextPath;
    const { method } = request;
    const call = {
      method,
      path: pathname.slice(prefix.length),
      query: Object.fromEntries(searchParams),
      body: parsed(await readBody(request)),
    };
    fake.requests.push(call);
    if (method !== 'GET') fake.writes.push(call);
    if (fake.latency) await sleep(fake.latency);

    const signedIn = !expired && request.headers.authorization === authorization && viaGateway === scoped;
    const reply = await faults.around(`${method} ${call.path}`, () => {
      if (!pathname.startsWith(prefix)) return { status: 404, html: '<html><body>Not Found</body></html>' };
      if (viaGateway && !signedIn) return { status: 401, body: { code: 401, message: 'Unauthorized' } };
      const result = route(site, call, { signedIn, pageSize: fake.pageSize });
      if (result.event && subscriber)
        fake.deliver(subscriber.url, result.event, result.key, subscriber.options).catch(() => {});
      const anonymous = cloud ? { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' } : { 'x-ausername': 'anonymous' };
      return { ...result, headers: signedIn || expired?.silently ? {} : anonymous };
    });
    if (reply.drop) return request.socket.destroy();
    const type = reply.html === undefined ? 'application/json' : 'text/html';
    response.writeHead(reply.status, { 'content-type': `${type};charset=UTF-8`, ...reply.headers });
    response.end(reply.html ?? JSON.stringify(reply.body));
  }

  const settings = {
    serverUrl: url,
    token: TOKEN,
    ...(cloud && { email: BOT.emailAddress }),
    ...(scoped && { apiUrl: origin + GATEWAY }),
  };
  const fake = {
    flavor,
    url,
    settings,
    secret: SECRET,
    env: {
      JIRA_SERVER_URL: url,
      JIRA_API_TOKEN: TOKEN,
      JIRA_WEBHOOK_SECRET: SECRET,
      ...(cloud && { JIRA_EMAIL: settings.email }),
      ...(scoped && { JIRA_API_URL: settings.apiUrl }),
    },
    requests: [],
    writes: [],
    deliveries: [],
    unexpected: [],
    latency: 0,
    pageSize: 50,
    ...site.controls,
    fail: faults.fail,
    hold: faults.hold,
    expireToken({ silently = false } = {}) {
      expired = { silently };
    },
    renewToken() {
      expired = null;
    },
    subscribe(to, options) {
      subscriber = { url: to, options };
    },
    async deliver(to, event, key, options = {}) {
      const result = await send(site, to, event, key, { secret: SECRET, ...options });
      fake.deliveries.push({ event, key, status: result.status });
      return result;
    },
    async close() {
      faults.releaseAll();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      if (fake.unexpected.length > 0) throw new Error(`Unexpected requests to Jira:\n${fake.unexpected.join('\n')}`);
    },
  };
  return fake;
}
