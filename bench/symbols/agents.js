import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BIN } from '../../test/support/command.js';
import { ensureGopls } from '../../test/support/language-servers.js';
import { median } from '../speed/figures.js';
import { residentMegabytes } from '../usage.js';
import { EXTENSIONS, sample } from './samples.js';

const FILES = 20;
const ROUNDS = 3;
const LANGUAGES = { py: 'python', ts: 'typescript', go: 'go' };

function makeProject(folder, extension) {
  const dir = mkdtempSync(join(folder, 'project-'));
  execFileSync('git', ['init', '--quiet', dir], { stdio: 'ignore' });
  for (let number = 0; number <= FILES; number++)
    writeFileSync(join(dir, `ledger${number}.${extension}`), sample(extension, number).text);
  if (extension === 'go') writeFileSync(join(dir, 'go.mod'), 'module shop\n');
  return dir;
}

const ours = {
  name: 'pr-agent',
  start: (dir) => ({
    command: process.execPath,
    args: [BIN, 'mcp', '--repo', dir],
    env: { PR_AGENT_DATA_DIR: `${dir}-data` },
  }),
  request: (path) => ({ name: 'find_document_symbols', arguments: { file_path: path } }),
};

/** It gets the pyright and gopls of our tests, and installs its TypeScript server with npm. */
function serena(command, folder) {
  const home = join(folder, 'serena');
  const pyright = fileURLToPath(new URL('../../node_modules/.bin/pyright-langserver', import.meta.url));
  const settings = { projects: [], web_dashboard: false, ls_specific_settings: { python: { ls_path: pyright } } };
  mkdirSync(home);
  writeFileSync(join(home, 'serena_config.yml'), JSON.stringify(settings));
  const PATH = dirname(ensureGopls()[0]) + delimiter + process.env.PATH;
  return {
    name: 'Serena',
    start(dir, extension) {
      mkdirSync(join(dir, '.serena'));
      const project = { project_name: dir.split('-').at(-1), language_servers: [LANGUAGES[extension]] };
      writeFileSync(join(dir, '.serena', 'project.yml'), JSON.stringify(project));
      const args = ['start-mcp-server', '--project', dir, '--agent-interface', 'tools'];
      return { command, args, env: { ...process.env, PATH, SERENA_HOME: home, SERENA_USAGE_REPORTING: 'false' } };
    },
    request: (path) => ({ name: 'get_symbols_overview', arguments: { relative_path: path, depth: 1 } }),
  };
}

async function session(server, folder, extension) {
  const transport = new StdioClientTransport({
    ...server.start(makeProject(folder, extension), extension),
    stderr: 'ignore',
  });
  const client = new Client({ name: 'bench', version: '1' });
  async function call(number, started = performance.now()) {
    const { content } = await client.callTool(server.request(`ledger${number}.${extension}`), undefined, {
      timeout: 300_000,
    });
    if (!content[0].text.includes('total14')) throw new Error(`${server.name} answered: ${content[0].text}`);
    return performance.now() - started;
  }
  async function eachFile() {
    const times = [];
    for (let number = 1; number <= FILES; number++) times.push(await call(number));
    return median(times);
  }
  const started = performance.now();
  try {
    await client.connect(transport);
    return [await call(0, started), await eachFile(), await eachFile(), await residentMegabytes(transport.pid)];
  } finally {
    await client.close();
  }
}

/** What an agent waits for over stdio. The servers take turns, and a first round that may install things is dropped. */
export async function measureAgents(folder, serenaCommand) {
  const servers = serenaCommand ? [ours, serena(serenaCommand, folder)] : [ours];
  const results = [];
  for (const extension of EXTENSIONS) {
    const rounds = servers.map(() => []);
    for (let round = 0; round <= ROUNDS; round++)
      for (const [index, server] of servers.entries()) rounds[index].push(await session(server, folder, extension));
    for (const [index, { name }] of servers.entries()) {
      const [first, unseen, seen, megabytes] = [0, 1, 2, 3].map((column) =>
        median(rounds[index].slice(1).map((row) => row[column])),
      );
      results.push({
        what: `.${extension} over MCP, ${name}`,
        value: `start to first answer ${first.toFixed(0)} ms, new file ${unseen.toFixed(1)} ms, known file ${seen.toFixed(1)} ms, ${megabytes.toFixed(0)} MB`,
      });
    }
  }
  return results;
}
