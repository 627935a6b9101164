import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { BIN, runCommand, startService } from '../support/command.js';
import { createRepository, removeRepositories, temporaryFolder } from '../support/git-repository.js';
import { names } from '../symbols/support.js';
import { connect } from './mcp/clients.js';

afterAll(removeRepositories);

const { dir } = createRepository({ 'cart.py': 'def total(): pass\n' });
const place = (env) => ({ cwd: dir, env: { PATH: process.env.PATH, PR_AGENT_DATA_DIR: temporaryFolder(), ...env } });
const message = (fields) => JSON.stringify({ jsonrpc: '2.0', ...fields });
const INITIALIZE = message({
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } },
});

async function statusOf(url, headers) {
  const accept = 'application/json, text/event-stream';
  const sent = request(url, { method: 'POST', headers: { 'content-type': 'application/json', accept, ...headers } });
  const [response] = await once(sent.end(INITIALIZE), 'response');
  await once(response.resume(), 'end');
  return response.statusCode;
}

test('piped requests are all answered before the exit, and stdout holds nothing else', () => {
  const params = { name: 'find_document_symbols', arguments: { file_path: 'cart.py' } };
  const lines = [
    INITIALIZE,
    message({ method: 'notifications/initialized' }),
    'not JSON',
    message({ id: 2, method: 'tools/call', params }),
  ];
  const options = { ...place({ LOG_LEVEL: 'debug' }), input: lines.join('\n'), encoding: 'utf8', timeout: 100_000 };
  const { status, stdout, error } = spawnSync(process.execPath, [BIN, 'mcp'], options);
  expect({ status, error }).toEqual({ status: 0, error: undefined });
  const replies = stdout.trimEnd().split('\n');
  expect(replies.map((line) => JSON.parse(line))).toMatchObject([
    { id: 1, result: { protocolVersion: '2025-06-18', serverInfo: { name: 'pr-agent' } } },
    { id: 2, result: { structuredContent: { symbols: [{ name: 'total' }] } } },
  ]);
});

test('HTTP listens on loopback, refuses a foreign Origin or Host, and ends on SIGTERM', async () => {
  const server = await startService(['mcp', '--http', '0'], place());
  try {
    const { url } = server;
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    expect(await statusOf(url)).toBe(200);
    expect(await statusOf(url, { origin: 'http://localhost:6274' })).toBe(200);
    for (const origin of ['https://example.com', 'http://localhost.example.com', 'null'])
      expect(await statusOf(url, { origin })).toBe(403);
    expect(await statusOf(url, { host: 'example.com' })).toBe(403);
    expect(await statusOf(`${url}-other`)).toBe(404);

    const second = await runCommand(['mcp', '--http', new URL(url).port], place());
    expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining('EADDRINUSE') });
  } finally {
    expect(await server.stop()).toBe(0);
  }
  expect(server.stdout).toBe('');
});

test('with a token, only a client that sends it is served', async () => {
  const mcp = await connect([dir], { transport: 'http', env: { PR_AGENT_MCP_TOKEN: 'open-sesame' } });
  try {
    expect(names(await mcp.call('find_document_symbols', { file_path: 'cart.py' }))).toEqual(['total']);
    for (const headers of [{}, { authorization: 'Bearer open' }, { authorization: 'open-sesame' }])
      expect(await statusOf(mcp.url, headers)).toBe(401);
    const authorization = 'Bearer open-sesame';
    expect(await statusOf(mcp.url, { authorization, host: 'build-box:7000' })).toBe(200);
    expect(await statusOf(mcp.url, { authorization, origin: 'https://example.com' })).toBe(403);
  } finally {
    await mcp.close();
  }
});

test.each([
  [['--http', '0', '--host', '0.0.0.0'], 'needs a token. Set PR_AGENT_MCP_TOKEN'],
  [['--http', '0', '--host', ''], '--host is empty'],
  [['--host', '127.0.0.1'], 'Add --http PORT'],
  [['--http', '70000'], 'from 0 to 65535'],
  [['--repo', 'no-such-folder'], 'no-such-folder is not a folder'],
])('mcp %j exits with 2 and one line', async (args, line) => {
  const { status, stdout, stderr } = await runCommand(['mcp', ...args], place());
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(line)]);
});
