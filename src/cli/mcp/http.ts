import { createServer, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv4, isIPv6 } from 'node:net';
import { hostHeaderValidation, originValidation, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type McpServer } from '@modelcontextprotocol/server';
import { InputError } from '../../domain/errors.ts';
import type { Log } from '../../domain/log.ts';
import { hasBearerToken } from '../../handlers/http/bearer-token.ts';

export interface HttpOptions {
  host: string;
  port: number;
  token: string | undefined;
  log: Log;
}

const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));

function refuse(response: ServerResponse, status: number, message: string, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}

/** Streamable HTTP at `/mcp`. */
export async function serveHttp(factory: () => McpServer, { host, port, token, log }: HttpOptions) {
  if (!token && !isLoopback(host)) {
    throw new InputError(`Listening on ${host} needs a token. Set PR_AGENT_MCP_TOKEN, or leave out --host.`);
  }
  const hostname = isIPv6(host) ? `[${host}]` : host;
  const local = ['localhost', '127.0.0.1', '[::1]', ...(isLoopback(host) ? [hostname] : [])];
  // Without a token, the Host header is what stops a web page whose name was pointed at this machine.
  const guards = token ? [originValidation(local)] : [originValidation(local), hostHeaderValidation(local)];
  const onerror = (error: Error) => log.debug({ cause: error.message }, 'An MCP request was rejected.');
  const handler = createMcpHandler(factory, { onerror });
  const handle = toNodeHandler(handler, { onerror });
  const server = createServer((request, response) => {
    if (!guards.every((passes) => passes(request, response))) return;
    if (token && !hasBearerToken(request, token)) {
      refuse(response, 401, 'Send the header Authorization: Bearer <PR_AGENT_MCP_TOKEN>.', {
        'www-authenticate': 'Bearer',
      });
    } else if (/^\/(?:mcp\/?)?(?:\?|$)/.test(request.url ?? '')) void handle(request, response);
    else refuse(response, 404, 'The MCP endpoint is /mcp.');
  });
  await new Promise<void>((resolve, reject) => {
    server.once('error', ({ code }: NodeJS.ErrnoException) =>
      reject(new InputError(`Cannot listen on ${hostname}:${port} (${code}). Choose another port or host.`)),
    );
    server.listen(port, host, resolve);
  });
  return {
    url: `http://${hostname}:${(server.address() as AddressInfo).port}/mcp`,
    async close() {
      server.close();
      await handler.close();
      server.closeAllConnections();
    },
  };
}
