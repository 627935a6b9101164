import { generateKeyPairSync, randomBytes, verify } from 'node:crypto';
import { Installation } from './installation.js';
import { Refusal } from './replies.js';

const PERMISSIONS = {
  actions: 'read',
  checks: 'write',
  pull_requests: 'write',
  contents: 'read',
  metadata: 'read',
  issues: 'read',
  statuses: 'read',
  merge_queues: 'read',
};
const EVENTS = [
  'pull_request',
  'pull_request_review',
  'issue_comment',
  'issues',
  'check_run',
  'check_suite',
  'workflow_run',
  'status',
  'merge_group',
  'repository',
];
export const ACTIONS_APP = { id: 15368, slug: 'github-actions' };

// Generating a key is slow, so the fakes of one process share theirs.
let keys;

/** The app, its installations, and who stands behind each token. */
export class Accounts {
  installations = new Map();
  #callers = new Map();

  constructor(github) {
    this.github = github;
    keys ??= generateKeyPairSync('rsa', { modulusLength: 2048 });
    this.app = {
      id: 4242,
      slug: 'pr-agent',
      login: 'pr-agent[bot]',
      privateKey: keys.privateKey.export({ type: 'pkcs1', format: 'pem' }),
      permissions: { ...PERMISSIONS },
      events: [...EVENTS],
    };
  }

  install(account, options) {
    const installation = new Installation(this.github, account, options);
    this.installations.set(installation.id, installation);
    installation.emit('created');
    return installation;
  }

  /** An installation that has been there for a day, so it sends no event. */
  installationOn(account) {
    const existing = [...this.installations.values()].find((each) => each.account === account);
    const installation = existing ?? new Installation(this.github, account, { createdAt: this.github.now(-86_400) });
    this.installations.set(installation.id, installation);
    return installation;
  }

  installationToken(installation) {
    const caller = {
      kind: 'installation',
      login: this.app.login,
      app: this.app,
      installation,
      permissions: { ...installation.permissions },
      expiresAt: this.github.now(3600),
      owns: (repository) => repository.installation === installation,
    };
    return { token: this.#issue(`ghs_${this.app.id}_`, caller), ...caller };
  }

  personalToken(login) {
    return this.#issue('ghp_', {
      kind: 'user',
      login,
      owns: (repository) => repository.permissionOf(login) !== 'none',
    });
  }

  actionsToken(repository, { readOnly = false } = {}) {
    const level = readOnly ? 'read' : 'write';
    return this.#issue('ghs_', {
      kind: 'actions',
      login: 'github-actions[bot]',
      app: ACTIONS_APP,
      permissions: { ...PERMISSIONS, checks: level, pull_requests: level, issues: level },
      owns: (other) => other === repository,
    });
  }

  revokeTokens() {
    this.#callers.clear();
  }

  #issue(prefix, caller) {
    const token = prefix + randomBytes(24).toString('hex');
    this.#callers.set(token, caller);
    return token;
  }

  callerOf(authorization) {
    if (!authorization) return { kind: 'anonymous', login: null, owns: () => false };
    const [scheme, value = ''] = authorization.split(' ');
    const token = scheme.toLowerCase() === 'basic' ? Buffer.from(value, 'base64').toString().split(':')[1] : value;
    if (scheme.toLowerCase() === 'bearer' && this.#isOurJwt(token)) return { kind: 'app', owns: () => false };
    const caller = this.#callers.get(token);
    if (!caller || caller.expiresAt <= this.github.now()) throw new Refusal(401, 'Bad credentials');
    if (caller.installation && !this.installations.has(caller.installation.id))
      throw new Refusal(401, 'Bad credentials');
    caller.installation?.requireActive();
    return caller;
  }

  #isOurJwt(token) {
    const [header, payload, signature] = token.split('.');
    if (!signature) return false;
    const signed = Buffer.from(`${header}.${payload}`);
    if (!verify('sha256', signed, keys.publicKey, Buffer.from(signature, 'base64url'))) return false;
    const { iss, exp } = JSON.parse(Buffer.from(payload, 'base64url').toString());
    const secondsLeft = exp - Date.now() / 1000;
    return Number(iss) === this.app.id && secondsLeft > 0 && secondsLeft <= 600;
  }
}

export function canSee(caller, repository) {
  return repository !== undefined && (!repository.private || caller.owns(repository));
}

/** Refuses unless the caller holds `permission` at `level` on a repository that it can see. */
export function authorize(caller, repository, permission, level) {
  if (level === 'read' && !repository.private) return;
  if (caller.kind === 'anonymous') throw new Refusal(401, 'Requires authentication');
  if (caller.kind === 'user') {
    if (permission === 'checks' && level === 'write') throw new Refusal(403, 'You must authenticate via a GitHub App.');
    return;
  }
  if (caller.owns(repository) && ['write', level].includes(caller.permissions[permission])) return;
  throw new Refusal(403, 'Resource not accessible by integration', {
    'x-accepted-github-permissions': `${permission}=${level}`,
  });
}
