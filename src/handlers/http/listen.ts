import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import type { Meter } from '../../domain/meter.ts';
import { Refusal, type Reply, type Route } from './reply.ts';

/** By method and path, as `GET /healthz`. */
export type Routes = Record<string, Route>;

export interface Listener {
  url: string;
  /** Takes no more requests, and finishes those under way. */
  close(): Promise<void>;
}

const CLOSE_SECONDS = 6;

async function answer(routes: Routes, request: IncomingMessage, log: Log, meter: Meter): Promise<Reply> {
  // The query can hold Jira's token, so it is never logged.
  const path = (request.url ?? '').split('?')[0];
  const route = routes[`${request.method === 'HEAD' ? 'GET' : request.method} ${path}`];
  if (!route) return { status: 404, body: 'Not found.' };
  const reply = await route(request).catch((error: unknown): Reply => {
    const refused = error instanceof Refusal;
    log[refused ? 'warn' : 'error']({ path, delivery: request.headers['x-github-delivery'] }, messageOf(error));
    return refused
      ? { status: error.status, body: error.message }
      : { status: 503, body: 'Storage is unavailable. Try again later.' };
  });
  if (request.method === 'POST') meter.count('deliveries', { route: path ?? '', status: String(reply.status) });
  return reply;
}

export async function listen(
  routes: Routes,
  { host, port }: { host: string; port: number },
  log: Log,
  meter: Meter,
): Promise<Listener> {
  const server = createServer({ requestTimeout: 30_000 }, async (request, response) => {
    const { status, body, headers } = await answer(routes, request, log, meter);
    if (!server.listening) response.setHeader('connection', 'close');
    const text = body.endsWith('\n') ? body : `${body}\n`;
    const usual = { 'content-type': 'text/plain; charset=utf-8', 'content-length': Buffer.byteLength(text) };
    response.writeHead(status, { ...usual, ...headers }).end(text);
  });
  await new Promise<void>((resolve, reject) => {
    server.once('error', ({ code }: NodeJS.ErrnoException) => {
      const cause = code === 'EADDRINUSE' ? 'the port is in use' : code;
      reject(new InputError(`Cannot listen on ${host}:${port}: ${cause}. Set HOST or PORT to another.`));
    });
    server.listen(port, host, resolve);
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        setTimeout(() => server.closeAllConnections(), CLOSE_SECONDS * 1000).unref();
        server.close(() => resolve());
      }),
  };
}
