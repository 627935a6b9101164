import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveGit } from './git-http.js';
import { serveGraphql } from './graphql.js';
import { Refusal } from './replies.js';
import { serveRest } from './rest.js';
import { serveStorage } from './routes/artifacts.js';

const serveWeb = (context) => context.github.registrations.serveForm(context);

const SERVICES = { rest: serveRest, graphql: serveGraphql, git: serveGit, web: serveWeb, storage: serveStorage };

export async function listen(github) {
  const server = createServer((incoming, response) => {
    answer(github, incoming).then(
      (reply) => send(response, reply),
      () => response.destroy(),
    );
  });
  // Clients close idle connections first, so none is reused just as it ends.
  server.keepAliveTimeout = 120_000;
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }), 'listening');
  return {
    host: `127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

async function answer(github, incoming) {
  const url = new URL(incoming.url, github.url);
  const service = serviceOf(url.pathname);
  const raw = await buffer(incoming);
  const request = {
    service,
    method: incoming.method,
    path: url.pathname.replace(/^\/api(\/v3)?(?=\/)/, ''),
    query: Object.fromEntries(url.searchParams),
    body: undefined,
    apiVersion: incoming.headers['x-github-api-version'],
    as: null,
    status: null,
  };
  github.requests.push(request);
  if (url.pathname.startsWith('/api/') && raw.length > 0) request.body = JSON.parse(raw.toString());
  if (github.latency > 0) await sleep(github.latency);
  let reply = await github.faults.apply(request, false);
  if (!reply) {
    const real = await serve(github, request, incoming.headers, raw);
    reply = (await github.faults.apply(request, true)) ?? real;
  }
  request.status = reply.status;
  return reply;
}

function serviceOf(path) {
  if (path === '/api/graphql') return 'graphql';
  if (path.startsWith('/storage/')) return 'storage';
  if (path.endsWith('/settings/apps/new')) return 'web';
  return path.startsWith('/api/v3/') ? 'rest' : 'git';
}

async function serve(github, request, headers, raw) {
  try {
    const caller = github.accounts.callerOf(headers.authorization);
    request.as = caller.kind;
    const reply = await SERVICES[request.service]({ ...request, github, caller, headers, raw });
    if (reply?.wrote) github.writes.push(request);
    if (reply) return reply;
    github.unexpected.push(request);
    return new Refusal(404, 'Not Found').reply;
  } catch (error) {
    if (error instanceof Refusal) return error.reply;
    github.unexpected.push({ ...request, error });
    return new Refusal(500, error.message).reply;
  }
}

function send(response, { status, headers, body }) {
  if (status === 0) return response.destroy();
  const literal = typeof body === 'string' || Buffer.isBuffer(body);
  const type = literal ? 'text/html' : 'application/json';
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, ...headers });
  response.end(literal ? body : JSON.stringify(body));
}
