import { InputError } from '../../domain/errors.ts';
import { variable } from '../config/environment.ts';
import { loadConfig } from '../config/load-config.ts';
import { createMcpServer } from '../mcp/server.ts';
import { serveUntilEndOfInput } from '../mcp/stdio.ts';
import { openWorkspaces } from '../mcp/workspaces.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { findTickets } from '../wiring/ticket.ts';

export interface McpOptions {
  repo?: string[];
  http?: number;
  host?: string;
}

export async function mcp({ repo = [], http: port, host }: McpOptions): Promise<void> {
  if (host !== undefined && port === undefined) throw new InputError('--host is for HTTP. Add --http PORT.');
  if (host === '') throw new InputError('--host is empty. Name an address, or leave it out for loopback.');
  const stop = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  const config = loadConfig();
  const workspaces = await openWorkspaces(repo);
  await withAnalyser(config, async (analyser) => {
    const { log } = analyser;
    const factory = () =>
      createMcpServer({ workspaces, analyser, findTickets: (key, change) => findTickets(config, key, change) });
    if (port === undefined) return serveUntilEndOfInput(factory, stop, log);
    const { serveHttp } = await import('../mcp/http.ts');
    const token = variable(config.env, 'PR_AGENT_MCP_TOKEN');
    const server = await serveHttp(factory, { host: host ?? '127.0.0.1', port, token, log });
    process.stderr.write(`Listening on ${server.url}\n`);
    await stop;
    await server.close();
  });
}
