// The built app as real processes, between a fake GitHub and a fake Jira.
//
//   const world = await startWorld({ backend: 'redis', jira: { flavor: 'data-center' }, config: { … } });
//   const pull = openShop(world).openPull(…);
//   await world.settle();        // delivers every pending event, and waits for the queue to empty
//   await world.cli('state', 'show', '--pr', pull.key, '--json');
//   await world.close();
//
// `serve()` and `worker()` start further processes. With `serve: false` none runs at first.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { startFakeGitHub } from '../fakes/github/index.js';
import { startFakeJira } from '../fakes/jira/index.js';
import { runCommand, startService } from '../support/command.js';
import { startRedis } from '../support/redis.js';
import { until } from '../support/until.js';

export const BACKENDS = ['sqlite', 'redis'];

// No waiting, and no upkeep that a test did not ask for.
const QUICK = {
  cache: { cleanup_interval: 0 },
  notifications: { batch_window: 0 },
  rate_limits: { per_ticket: 10_000, per_user: 10_000 },
  queue: { backoff: 0.05, attempts: 3 },
  github: { write_interval: 0, redeliver_interval: 0, sweep_interval: 0 },
  jira: { projects: { '*': ['SHOP'] } },
};

function overlay(base, changes) {
  const sections = Object.keys({ ...base, ...changes });
  return Object.fromEntries(sections.map((name) => [name, { ...base[name], ...changes[name] }]));
}

class World {
  dir = mkdtempSync(join(tmpdir(), 'pr-agent-world-'));
  dataDir = join(this.dir, 'data');
  processes = [];

  async start({ backend = 'sqlite', jira, config = {}, env, serve = true }) {
    [this.github, this.jira, this.redis] = await Promise.all([
      startFakeGitHub(),
      startFakeJira(jira),
      backend === 'redis' ? startRedis() : null,
    ]);
    this.env = {
      ...this.github.env,
      ...this.jira.env,
      ...(this.redis && { REDIS_URL: this.redis.url }),
      HOME: this.dir,
      HOST: '127.0.0.1',
      PORT: '0',
      PR_AGENT_METRICS_TOKEN: 'token-for-metrics',
      PR_AGENT_DATA_DIR: this.dataDir,
      PR_AGENT_CONFIG: join(this.dir, 'config.yml'),
      ...env,
    };
    this.configure(config);
    if (serve) await this.serve();
    return this;
  }

  /** For the processes that start from now on. */
  configure(config) {
    writeFileSync(this.env.PR_AGENT_CONFIG, stringify(overlay(QUICK, config)));
  }

  /** The newest server gets the webhooks. */
  async serve(env) {
    this.server = await this.#start(['serve'], env);
    this.github.webhookUrl = `${this.server.url}/api/github/webhooks`;
    this.jiraUrl = `${this.server.url}/api/jira/webhooks`;
    this.jira.subscribe(this.jiraUrl);
    return this.server;
  }

  worker(env) {
    return this.#start(['worker', '--port', '0'], env);
  }

  cli(...args) {
    return runCommand(args, { env: this.env, cwd: this.dir });
  }

  /** Edits a Jira ticket, sends its webhook, and settles. */
  async editTicket(key, spec) {
    this.jira.editIssue(key, spec);
    await this.jira.deliver(this.jiraUrl, 'issue_updated', key);
    await this.settle();
  }

  async metrics() {
    const headers = { authorization: `Bearer ${this.env.PR_AGENT_METRICS_TOKEN}` };
    return (await fetch(`${this.server.url}/metrics`, { headers })).text();
  }

  async isIdle() {
    const depths = (await this.metrics()).match(/^pr_agent_queue_depth\{.*$/gm) ?? [];
    return depths.length > 0 && depths.every((line) => line.endsWith(' 0'));
  }

  /** Our own writes cause events too, so this goes round until a round brings none. */
  async settle() {
    do {
      await until(
        () => this.isIdle(),
        () => `an empty queue. The log ends:\n${this.server.stderr.slice(-3000)}`,
      );
    } while ((await this.github.deliverPending()).length > 0);
  }

  /** Stops the server, removes all that it stored, and starts another. */
  async loseState() {
    await this.server.stop();
    await this.redis?.flush();
    rmSync(this.dataDir, { recursive: true, force: true });
    await this.serve();
  }

  clearLogs() {
    this.github.clearLogs();
    this.jira.requests.length = 0;
    this.jira.writes.length = 0;
  }

  /** Rejects if the app made a request that the real services would not know, or hit an error of its own. */
  async close() {
    await Promise.all(this.processes.map((process) => process.stop('SIGKILL')));
    await Promise.all([this.github.close(), this.redis?.stop(), this.jira.close()]);
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
    const faults = [...this.github.unexpected, ...this.processes.flatMap(({ logs }) => logs().filter(isBug))];
    if (faults.length) throw new Error(`The app went wrong:\n${JSON.stringify(faults, null, 2)}`);
  }

  async #start(args, env) {
    const service = await startService(args, { env: { ...this.env, ...env }, cwd: this.dir });
    this.processes.push(service);
    return service;
  }
}

const isBug = ({ kind, msg }) => kind === 'internal' && !msg.startsWith('Every worker');

export function startWorld(options = {}) {
  return new World().start(options);
}
