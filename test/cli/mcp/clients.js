import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { BIN, startService } from '../../support/command.js';
import { temporaryFolder } from '../../support/git-repository.js';

const INFO = { name: 'test', version: '1' };

/** The official client of each protocol generation. The newer is pinned, so that it cannot fall back. */
const GENERATIONS = {
  '2025-11-25': { create: () => new OldClient(INFO), Stdio: OldStdio, Http: OldHttp },
  '2026-07-28': {
    create: () => new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Stdio: StdioClientTransport,
    Http: StreamableHTTPClientTransport,
  },
};

export const WAYS = Object.keys(GENERATIONS).flatMap((revision) => [
  { revision, transport: 'stdio' },
  { revision, transport: 'http' },
]);

/** Starts `pr-agent mcp` on these folders, and connects to it. */
export async function connect(dirs, { revision = '2026-07-28', transport = 'stdio', env: given } = {}) {
  const { create, Stdio, Http } = GENERATIONS[revision];
  const args = ['mcp', ...dirs.flatMap((dir) => ['--repo', dir])];
  const env = { PR_AGENT_DATA_DIR: temporaryFolder(), ...given };
  const server = transport === 'http' ? await startService([...args, '--http', '0'], { env }) : null;
  const headers = env.PR_AGENT_MCP_TOKEN ? { authorization: `Bearer ${env.PR_AGENT_MCP_TOKEN}` } : {};
  const client = create();
  await client.connect(
    server
      ? new Http(new URL(server.url), { requestInit: { headers } })
      : new Stdio({ command: process.execPath, args: [BIN, ...args], env }),
  );
  // The client then holds every result against its tool's output schema.
  const { tools } = await client.listTools();
  return {
    client,
    tools,
    url: server?.url,
    /** The structured result. A tool's failure is thrown. */
    async call(name, input) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      if (isError) throw new Error(`isError: ${content[0].text}`);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    async close() {
      await client.close();
      await server?.stop();
    },
  };
}
