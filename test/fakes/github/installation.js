import { Refusal } from './replies.js';
import { installationJson, repositoryBriefJson } from './shapes.js';

export class Installation {
  suspendedAt = null;

  /** `permissions` are laid over the app's; `undefined` withholds one. */
  constructor(github, account, { permissions, repositories = [], createdAt = github.now() } = {}) {
    Object.assign(this, { github, account, createdAt, id: github.nextId() });
    this.permissions = { ...github.app.permissions, ...permissions };
    this.events = [...github.app.events];
    for (const repository of repositories) repository.installation = this;
  }

  get repositories() {
    return [...this.github.repositories.values()].filter((repository) => repository.installation === this);
  }

  add(repository) {
    repository.installation = this;
    return this.#emitSelection('added', [repository], []);
  }

  remove(repository) {
    repository.installation = null;
    return this.#emitSelection('removed', [], [repository]);
  }

  suspend() {
    this.suspendedAt = this.github.now();
    return this.emit('suspend');
  }

  unsuspend() {
    this.suspendedAt = null;
    return this.emit('unsuspend');
  }

  uninstall() {
    const event = this.emit('deleted');
    for (const repository of this.repositories) repository.installation = null;
    this.github.accounts.installations.delete(this.id);
    return event;
  }

  requireActive() {
    if (this.suspendedAt) throw new Refusal(403, 'This installation has been suspended');
  }

  emit(action) {
    return this.#emit('installation', { action, repositories: this.repositories.map(repositoryBriefJson) });
  }

  #emitSelection(action, added, removed) {
    return this.#emit('installation_repositories', {
      action,
      repository_selection: 'selected',
      repositories_added: added.map(repositoryBriefJson),
      repositories_removed: removed.map(repositoryBriefJson),
    });
  }

  #emit(name, payload) {
    return this.github.webhooks.emit(name, { ...payload, installation: installationJson(this) }, this.account);
  }
}
