import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { startWorld } from '../../../test/e2e/world.js';
import { GIT_ENV } from '../../../test/fakes/github/git-store.js';
import { inTurns, ratio, timed } from '../figures.js';
import { CRITERIA } from '../service.js';
import { edited, filesOf, newModules } from '../sources.js';

const REVIEW =
  'review:\n  estimated_effort_to_review_[1-5]: 2\n  key_issues_to_review: []\n  security_concerns: "No"\n';

const run = promisify(execFile);

/** Answers every chat at once. It is the peer's proxy too, and refuses whatever is meant for another host. */
async function startStandIn() {
  const standIn = { chats: 0, refused: new Set() };
  const server = createServer((request, response) => {
    if (request.url !== '/v1/chat/completions') {
      standIn.refused.add(request.url);
      return response.writeHead(403).end();
    }
    standIn.chats++;
    const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: REVIEW } }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const reply = JSON.stringify({ id: '1', object: 'chat.completion', created: 0, model: 'gpt-4o', choices, usage });
    request.resume().on('end', () => response.setHeader('content-type', 'application/json').end(reply));
  }).on('connect', (request, socket) => {
    standIn.refused.add(request.url);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    CONFIG__GIT_PROVIDER: 'local',
    CONFIG__MODEL: 'gpt-4o',
    CONFIG__LOG_LEVEL: 'WARNING',
    OPENAI__KEY: 'none',
    OPENAI__API_BASE: `${url}/v1`,
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
  };
  return Object.assign(standIn, { env, close: () => server.close().closeAllConnections() });
}

/** The peer would download its tokenizer, of which one of its own packages holds a copy. */
async function tokenizersOf(command) {
  const script = "import importlib.util as u; print(u.find_spec('litellm').submodule_search_locations[0])";
  const { stdout } = await run(join(dirname(command), 'python'), ['-c', script]);
  return join(stdout.trim(), 'litellm_core_utils', 'tokenizers');
}

async function compare(world, standIn, command) {
  const modules = newModules(20);
  const repository = world.github.createRepository('acme/shop', { files: filesOf(modules) });
  repository.commit(edited(modules), { branch: 'change' });
  const cwd = join(world.dir, 'clone');
  await run('git', ['clone', repository.git.directory, cwd], { env: GIT_ENV });
  await run('git', ['switch', 'change'], { cwd, env: GIT_ENV });
  const ticket = join(world.dir, 'ticket.md');
  writeFileSync(ticket, `# Limit refunds\n\n## Acceptance criteria\n${CRITERIA.map((text) => `- ${text}\n`).join('')}`);

  const env = { ...GIT_ENV, ...standIn.env, HOME: world.dir, TIKTOKEN_CACHE_DIR: await tokenizersOf(command) };

  async function theirs() {
    const review = join(cwd, 'review.md');
    rmSync(review, { force: true });
    const running = run(command, ['--pr_url', 'main', 'review'], { cwd, env });
    const time = await timed(() => running);
    const { stdout, stderr } = await running;
    if (!existsSync(review) || !readFileSync(review, 'utf8').includes('effort'))
      throw new Error(`${command} wrote no review:\n${stdout}${stderr}`);
    return time;
  }

  function ours() {
    rmSync(world.dataDir, { recursive: true, force: true });
    return timed(async () => {
      const { status, stderr } = await world.cli('verify', '--ticket-file', ticket, '--repo', cwd);
      if (status !== 0) throw new Error(stderr);
    });
  }

  return ratio(
    "the peer's `review` against our `verify`, 20 files",
    await inTurns([theirs, ours], { rounds: 5 }),
    'ms',
  );
}

/** PyPI's `pr-agent` on a local branch, with a model that takes no time. Both commands start cold. */
export async function measure({ peer }) {
  if (!peer) return [{ what: 'not run', value: "install PyPI's pr-agent, and name its command with --peer" }];
  const [world, standIn] = await Promise.all([startWorld({ serve: false }), startStandIn()]);
  try {
    const times = await compare(world, standIn, resolve(peer));
    const refused = [...standIn.refused].join(', ') || 'none';
    return [
      times,
      { what: 'its requests', value: `${standIn.chats} to the model; to other hosts, refused: ${refused}` },
    ];
  } finally {
    standIn.close();
    await world.close();
  }
}
