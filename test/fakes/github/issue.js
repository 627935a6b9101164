import { issueJson, repositoryJson } from './shapes.js';
import { Thread } from './thread.js';

export class Issue extends Thread {
  permission = 'issues';
  deleted = false;
  movedTo = null;
  subIssues = [];

  get url() {
    return `${this.repository.url}/issues/${this.number}`;
  }

  /** Gives the issue at its new place; the old number redirects there. */
  transfer(repository, { by = this.author } = {}) {
    this.movedTo = repository.openIssue(this);
    this.movedTo.revisions = this.revisions;
    const changes = { new_issue: issueJson(this.movedTo), new_repository: repositoryJson(repository) };
    this.emit('transferred', { changes }, by);
    return this.movedTo;
  }

  delete({ by = this.repository.owner } = {}) {
    return this.update({ deleted: true }, 'deleted', by);
  }

  /** An `issues` event with the issue as it is now. */
  emit(action, extra = {}, by = this.author) {
    return this.repository.emit('issues', { action, issue: issueJson(this), ...extra }, by);
  }
}
