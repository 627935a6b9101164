import { commentJson, issueJson, labelJson } from './shapes.js';

/** What issues and pull requests share. `by` is a login; one that ends in `[bot]` is a bot's. */
export class Thread {
  state = 'open';
  closedAt = null;
  /** Each `{ id, body, author, ours, reactions, edits }`, oldest first. */
  comments = [];
  timeline = [];
  /** The body's versions, oldest first, once it has been edited. */
  revisions = [];

  constructor(repository, { title = 'Untitled', body = '', author = 'dana', labels = [], createdAt }) {
    const { github } = repository;
    Object.assign(this, { github, repository, title, body, author, id: github.nextId() });
    this.number = repository.threads.size + 1;
    this.createdAt = createdAt ?? github.now();
    this.updatedAt = this.createdAt;
    this.labels = [...labels];
    for (const label of labels) this.#record('labeled', author, label);
  }

  get key() {
    return `${this.repository.name}#${this.number}`;
  }

  /** Those written by the app or with a token. */
  get ourComments() {
    return this.comments.filter((comment) => comment.ours);
  }

  edit({ title = this.title, body = this.body, by = this.author }, changes = {}) {
    if (title !== this.title) changes.title = { from: this.title };
    if (body !== this.body) {
      changes.body = { from: this.body };
      if (this.revisions.length === 0)
        this.revisions.push({ editor: this.author, at: this.createdAt, body: this.body });
      this.revisions.push({ editor: by, at: this.github.now(), body });
    }
    return this.update({ title, body }, 'edited', by, { changes });
  }

  label(name, { by = this.author } = {}) {
    this.#record('labeled', by, name);
    return this.update({ labels: [...new Set([...this.labels, name])] }, 'labeled', by, { label: labelJson(name) });
  }

  unlabel(name, { by = this.author } = {}) {
    this.#record('unlabeled', by, name);
    const labels = this.labels.filter((label) => label !== name);
    return this.update({ labels }, 'unlabeled', by, { label: labelJson(name) });
  }

  close({ by = this.author } = {}) {
    this.#record('closed', by);
    return this.update({ state: 'closed', closedAt: this.github.now() }, 'closed', by);
  }

  reopen({ by = this.author } = {}) {
    this.#record('reopened', by);
    return this.update({ state: 'open', closedAt: null }, 'reopened', by);
  }

  /** By the app's own login, it plants a comment of ours. `app` is the app that it was written through. */
  comment(body, { by = this.author, ours = by === this.github.app.login, app = ours ? this.github.app : null } = {}) {
    const at = this.github.now();
    const comment = { id: this.github.nextId(), body, author: by, ours, app, reactions: [], edits: 0 };
    Object.assign(comment, { createdAt: at, updatedAt: at });
    // Hidden, so that a failed assertion prints the comment and not the whole fake.
    Object.defineProperty(comment, 'thread', { value: this });
    this.comments.push(comment);
    this.repository.comments.set(comment.id, comment);
    this.#emitComment('created', comment, by);
    return comment;
  }

  editComment(comment, body, { by = comment.author } = {}) {
    const changes = { body: { from: comment.body } };
    // Tests are quicker than people, and an edit shows only as a later second.
    const updatedAt = this.github.now(this.github.now() === comment.createdAt ? 1 : 0);
    Object.assign(comment, { body, updatedAt, edits: comment.edits + 1 });
    return this.#emitComment('edited', comment, by, { changes });
  }

  deleteComment(comment, { by = comment.author } = {}) {
    this.comments = this.comments.filter((other) => other !== comment);
    this.repository.comments.delete(comment.id);
    return this.#emitComment('deleted', comment, by);
  }

  update(fields, action, by, extra = {}) {
    Object.assign(this, fields, { updatedAt: this.github.now() });
    return this.emit(action, extra, by);
  }

  #emitComment(action, comment, by, extra) {
    this.updatedAt = this.github.now();
    const payload = { action, issue: issueJson(this), comment: commentJson(comment), ...extra };
    return this.repository.emit('issue_comment', payload, by);
  }

  #record(event, actor, label) {
    this.timeline.push({ id: this.github.nextId(), event, actor, label, at: this.github.now() });
  }
}
