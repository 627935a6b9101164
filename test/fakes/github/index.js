// A GitHub Enterprise Server on loopback: REST, GraphQL, git over HTTP and webhooks.
//
//   const github = await startFakeGitHub();                 // give github.env to the app
//   const repo = github.createRepository('acme/shop', { files: { 'a.ts': '…' }, collaborators: { maya: 'write' } });
//   const pull = repo.openPull({ title: 'SHOP-1 Coupons', files: { 'a.ts': '…', 'gone.ts': null } });
//   github.webhookUrl = 'http://127.0.0.1:3000/api/github/webhooks';
//   await github.deliverPending();                          // or takeEvents(), then deliver(event) in any order
//   pull.ourComments; pull.ourChecks(); github.writes; github.unexpected;
//   await github.close();
//
// Whatever people do is synchronous (repository.js, pull.js, issue.js, thread.js) and, like the app's own
// writes, leaves its event pending. Nothing is sent until asked (webhooks.js). Faults are in faults.js.
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Accounts } from './accounts.js';
import { Faults } from './faults.js';
import { Registrations } from './registration.js';
import { Repository } from './repository.js';
import { listen } from './server.js';
import { Webhooks } from './webhooks.js';

class FakeGitHub {
  /**
   * Each `{ service, method, path, query, body, apiVersion, as, status }`, in order of arrival.
   * `service` is rest, graphql, git or web. REST paths come without `/api/v3`.
   */
  requests = [];
  /** The requests that changed something that people see. */
  writes = [];
  /** Requests that no route knows, or that broke the fake. */
  unexpected = [];
  /** Milliseconds added to every request. */
  latency = 0;
  /** Lower it to make short lists span pages. */
  maxPageSize = 100;
  webhookUrl = null;
  repositories = new Map();
  directory = mkdtempSync(join(tmpdir(), 'fake-github-'));
  accounts = new Accounts(this);
  faults = new Faults();
  webhooks = new Webhooks(this);
  registrations = new Registrations(this);
  app = this.accounts.app;
  deliveries = this.webhooks.deliveries;
  #lastId = 1000;
  #clockOffset = 0;
  #server;

  async start() {
    this.#server = await listen(this);
    this.url = `http://${this.#server.host}`;
    this.apiUrl = `${this.url}/api/v3`;
    this.env = {
      APP_ID: String(this.app.id),
      PRIVATE_KEY: this.app.privateKey,
      WEBHOOK_SECRET: this.webhooks.secret,
      GHE_HOST: this.#server.host,
      GHE_PROTOCOL: 'http',
    };
    return this;
  }

  async close() {
    await this.#server.close();
    await rm(this.directory, { recursive: true, force: true, maxRetries: 3 });
  }

  nextId = () => ++this.#lastId;
  /** In whole seconds, as GitHub's times are. */
  now = (ahead = 0) => `${new Date(Date.now() + this.#clockOffset + ahead * 1000).toISOString().slice(0, 19)}Z`;

  /** Moves the time that records are stamped with and that tokens expire by. */
  advanceClock(seconds) {
    this.#clockOffset += seconds * 1000;
  }

  /** Joins its owner's installation, made on first use, unless `installation` is another one or null. */
  createRepository(name, { installation, ...options } = {}) {
    const repository = new Repository(this, name, options);
    this.repositories.set(name.toLowerCase(), repository);
    if (installation === null) return repository;
    repository.installation = installation ?? this.accounts.installationOn(repository.owner);
    return repository;
  }

  repository = (name) => this.repositories.get(name.toLowerCase());
  install = (account, options) => this.accounts.install(account, options);
  personalToken = (login) => this.accounts.personalToken(login);
  actionsToken = (repository, options) => this.accounts.actionsToken(repository, options);
  revokeTokens = () => this.accounts.revokeTokens();

  fail = (match, options) => this.faults.fail(match, options);
  hold = (match, options) => this.faults.hold(match, options);

  takeEvents = () => this.webhooks.take();
  deliver = (event, options) => this.webhooks.deliver(event, options);
  deliverPending = (options) => this.webhooks.deliverPending(options);

  clearLogs() {
    this.requests.length = 0;
    this.writes.length = 0;
  }
}

export function startFakeGitHub() {
  return new FakeGitHub().start();
}
