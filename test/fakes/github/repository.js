import { join } from 'node:path';
import { ACTIONS_APP } from './accounts.js';
import { GitStore } from './git-store.js';
import { Issue } from './issue.js';
import { Pull } from './pull.js';
import {
  checkRunJson,
  checkSuiteJson,
  repositoryJson,
  statusJson,
  workflowRunJson,
  workflowSuiteJson,
} from './shapes.js';

export class Repository {
  installation = null;
  /** Issues and pull requests, by number. */
  threads = new Map();
  /** Comments by id. */
  comments = new Map();
  checkRuns = [];
  statuses = [];
  workflowRuns = [];

  /** `collaborators` maps a login to admin, maintain, write, triage or read, and may be changed later. */
  constructor(github, name, options) {
    const { files = { 'README.md': `# ${name}\n` }, defaultBranch = 'main', collaborators = {} } = options;
    Object.assign(this, { github, name, defaultBranch, id: github.nextId(), owner: name.split('/')[0] });
    this.private = options.private ?? true;
    this.collaborators = { ...collaborators };
    this.git = new GitStore(join(github.directory, `${this.id}.git`), defaultBranch);
    this.commit(files, { message: 'Start' });
  }

  get url() {
    return `${this.github.url}/${this.name}`;
  }

  get cloneUrl() {
    return `${this.url}.git`;
  }

  get pulls() {
    return [...this.threads.values()].filter((thread) => thread instanceof Pull);
  }

  permissionOf(login) {
    return login === this.owner ? 'admin' : (this.collaborators[login] ?? 'none');
  }

  tip(branch = this.defaultBranch) {
    return this.git.resolve(branch).sha;
  }

  /** Commits `files` (see GitStore.commit) and gives the SHA. A new branch starts at `from`. */
  commit(files, { branch = this.defaultBranch, from = this.defaultBranch, message = 'Update', by = this.owner } = {}) {
    const parent = this.git.resolve(branch) ?? this.git.resolve(from);
    const { sha } = this.git.commit(parent ? [parent] : [], files, message, by);
    this.git.setRef(`refs/heads/${branch}`, sha);
    return sha;
  }

  createBranch(branch, from = this.defaultBranch) {
    this.git.setRef(`refs/heads/${branch}`, this.tip(from));
  }

  deleteBranch(branch) {
    this.git.deleteRef(`refs/heads/${branch}`);
  }

  setPrivate(isPrivate) {
    this.private = isPrivate;
    return this.emit('repository', { action: isPrivate ? 'privatized' : 'publicized' });
  }

  /** Takes title, body, files, message, author, base, branch, fork, draft, labels, createdAt and sameHeadAs. */
  openPull(options = {}) {
    return this.#open(new Pull(this, options));
  }

  /** Takes title, body, author, labels and createdAt. */
  openIssue(options = {}) {
    return this.#open(new Issue(this, options));
  }

  #open(thread) {
    this.threads.set(thread.number, thread);
    thread.emit('opened', {}, thread.author);
    return thread;
  }

  /** A queued run with a suite of its own, and no jobs yet. Another `app` gets only the suite. */
  addWorkflowRun(sha, name, { event = 'pull_request', app = ACTIONS_APP, at = this.github.now(), fork = false } = {}) {
    const run = {
      id: this.github.nextId(),
      suiteId: this.github.nextId(),
      sha,
      name,
      event,
      app,
      at,
      conclusion: null,
      repositoryId: this.id,
      fork,
      artifacts: [],
    };
    this.workflowRuns.push(run);
    return run;
  }

  /** `bytes` is a zip archive, or one file as it is. Set `expired` on the result to expire it. */
  uploadArtifact(run, name, bytes, { at = this.github.now() } = {}) {
    const artifact = { id: this.github.nextId(), name, bytes, at, expired: false };
    run.artifacts.push(artifact);
    return artifact;
  }

  /** Adds `jobs`, a conclusion for each name, and ends the run. */
  completeWorkflowRun(run, conclusion, jobs = {}) {
    for (const [name, result] of Object.entries(jobs))
      this.addCheckRun(run.sha, name, result, { suiteId: run.suiteId });
    run.conclusion = conclusion;
    if (run.app === ACTIONS_APP) this.emit('workflow_run', { action: 'completed', workflow_run: workflowRunJson(run) });
    return this.emit('check_suite', { action: 'completed', check_suite: workflowSuiteJson(run) });
  }

  /** A check run of CI's. Without a conclusion it is still running. */
  addCheckRun(sha, name, conclusion = null, { app = ACTIONS_APP, ...fields } = {}) {
    const run = {
      id: this.github.nextId(),
      app,
      sha,
      name,
      status: conclusion ? 'completed' : 'in_progress',
      conclusion,
      externalId: '',
      title: null,
      summary: null,
      text: null,
      annotations: [],
      startedAt: this.github.now(),
      ...fields,
    };
    this.checkRuns.push(run);
    this.emitCheckRun(conclusion ? 'completed' : 'created', run);
    return run;
  }

  completeCheckRun(run, conclusion) {
    Object.assign(run, { status: 'completed', conclusion });
    return this.emitCheckRun('completed', run);
  }

  /** With `rerequested`, a press of the run's re-run button. */
  emitCheckRun(action, run, by = `${run.app.slug}[bot]`) {
    return this.emit('check_run', { action, check_run: checkRunJson(this, run) }, by);
  }

  /** `completed` for CI's suite, or `rerequested` for ours. */
  emitCheckSuite(action, sha, { app = action === 'completed' ? ACTIONS_APP : this.github.app, by } = {}) {
    return this.emit('check_suite', { action, check_suite: checkSuiteJson(this, sha, app) }, by);
  }

  setStatus(sha, context, state) {
    const status = { id: this.github.nextId(), sha, context, state, at: this.github.now() };
    this.statuses.push(status);
    return this.emit('status', { ...statusJson(status), sha, name: this.name, commit: { sha }, branches: [] });
  }

  /** The runs that the app or an Actions token created on a commit, oldest first. */
  ourChecks(sha) {
    return this.checkRuns.filter((run) => run.ours && run.sha === sha);
  }

  /** Builds an event, which is left pending where the app is installed. */
  emit(name, payload, by = this.owner) {
    const installation = this.installation ? { id: this.installation.id } : undefined;
    const whole = { ...payload, repository: repositoryJson(this), installation };
    return this.github.webhooks.emit(name, whole, by, Boolean(installation) && !this.installation.suspendedAt);
  }
}
