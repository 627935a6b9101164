import { compare, replay } from './history.js';
import { pullJson, reviewJson, userJson } from './shapes.js';
import { Thread } from './thread.js';

const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? ([\w.-]{1,39}\/[\w.-]{1,100})?#(\d+)/gi;

/** An action gives the event that it leaves pending, unless it says otherwise. */
export class Pull extends Thread {
  permission = 'pull_requests';
  isPull = true;
  mergedAt = null;
  mergeCommitSha = null;
  reviews = [];
  requestedReviewers = [];
  /** Issues linked in the sidebar. */
  linkedIssues = [];

  constructor(repository, options) {
    super(repository, options);
    const { base = repository.defaultBranch, draft = false, sameHeadAs, fork = sameHeadAs?.fork ?? false } = options;
    const { files = {}, message = this.title, branch = sameHeadAs?.branch ?? `change-${this.number}` } = options;
    // As on GitHub, `baseSha` stays behind when the base branch moves.
    Object.assign(this, { base, branch, draft, fork, baseSha: repository.tip(base), git: repository.git });
    const start = (!fork && this.git.resolve(branch)) || this.git.resolve(base);
    this.#setHead(sameHeadAs?.head ?? this.git.commit([start], files, message, this.author));
  }

  get url() {
    return `${this.repository.url}/pull/${this.number}`;
  }

  get head() {
    return this.git.resolve(this.headSha);
  }

  get closingIssues() {
    const named = this.base === this.repository.defaultBranch ? [...this.body.matchAll(CLOSING)] : [];
    const issues = named.map(([, name = this.repository.name, number]) =>
      this.github.repository(name)?.threads.get(Number(number)),
    );
    const all = [...issues, ...this.linkedIssues].map((issue) => issue?.movedTo ?? issue);
    return [...new Set(all)].filter((issue) => issue && !issue.isPull && !issue.deleted);
  }

  ourChecks(sha = this.headSha) {
    return this.repository.ourChecks(sha);
  }

  push(files, { message = 'Update', by = this.author } = {}) {
    return this.#moveHead(this.git.commit([this.head], files, message, by), by);
  }

  /** Replaces all its commits with one on the base's tip. */
  forcePush(files, { message = this.title, by = this.author } = {}) {
    return this.#moveHead(this.git.commit([this.git.resolve(this.base)], files, message, by), by);
  }

  /** Replays its commits on the base's tip. The SHAs change even if the base has not moved. */
  rebase({ by = this.author } = {}) {
    let tip = this.git.resolve(this.base);
    for (const commit of compare(tip, this.head).ahead.filter(({ parents }) => parents.length === 1)) {
      tip = this.git.commit([tip], replay(commit.parents[0], commit, tip), commit.message, commit.author);
    }
    return this.#moveHead(tip, by);
  }

  /** The "Update branch" button: merges the base into the head. */
  updateBranch({ by = this.author } = {}) {
    const message = `Merge branch '${this.base}' into ${this.branch}`;
    return this.#moveHead(this.#combine(this.head, this.git.resolve(this.base), message, by), by);
  }

  edit({ base = this.base, ...fields }) {
    if (base === this.base) return super.edit(fields);
    const changes = { base: { ref: { from: this.base }, sha: { from: this.baseSha } } };
    Object.assign(this, { base, baseSha: this.repository.tip(base) });
    return super.edit(fields, changes);
  }

  setDraft(draft, { by = this.author } = {}) {
    return this.update({ draft }, draft ? 'converted_to_draft' : 'ready_for_review', by);
  }

  /** `method` is `merge` or `squash`. Closes its issues if it lands on the default branch. */
  merge({ method = 'merge', by = this.repository.owner } = {}) {
    const squash = method === 'squash';
    const message = squash
      ? `${this.title} (#${this.number})`
      : `Merge pull request #${this.number} from ${this.branch}\n\n${this.title}`;
    const { sha } = this.#combine(this.git.resolve(this.base), this.head, message, by, squash);
    Object.assign(this, { baseSha: this.repository.tip(this.base), mergeCommitSha: sha, mergedAt: this.github.now() });
    this.git.setRef(`refs/heads/${this.base}`, sha);
    const event = this.close({ by });
    if (this.base === this.repository.defaultBranch) for (const issue of this.closingIssues) issue.close({ by });
    return event;
  }

  /** Puts it in the merge queue. The commit to check is the event's `payload.merge_group.head_sha`. */
  enqueue({ by = this.author } = {}) {
    const base = this.git.resolve(this.base);
    const { sha, message } = this.#combine(base, this.head, `Merge pull request #${this.number}`, by);
    const ref = `refs/heads/gh-readonly-queue/${this.base}/pr-${this.number}-${base.sha}`;
    this.git.setRef(ref, sha);
    const group = { head_sha: sha, head_ref: ref, base_sha: base.sha, base_ref: `refs/heads/${this.base}` };
    const payload = { action: 'checks_requested', merge_group: { ...group, head_commit: { id: sha, message } } };
    return this.repository.emit('merge_group', payload, by);
  }

  requestReview(login, { by = this.author } = {}) {
    const requestedReviewers = [...this.requestedReviewers, login];
    return this.update({ requestedReviewers }, 'review_requested', by, { requested_reviewer: userJson(login) });
  }

  /** `state` is APPROVED, CHANGES_REQUESTED or COMMENTED. */
  review(by, state = 'APPROVED') {
    const review = { id: this.github.nextId(), author: by, state, sha: this.headSha, at: this.github.now() };
    this.reviews.push(review);
    this.requestedReviewers = this.requestedReviewers.filter((login) => login !== by);
    return this.#emitReview('submitted', review, by);
  }

  dismissReview(login, { by = this.repository.owner } = {}) {
    const review = this.reviews.findLast(({ author, state }) => author === login && state !== 'COMMENTED');
    review.state = 'DISMISSED';
    return this.#emitReview('dismissed', review, by);
  }

  /** GitHub sends no event for this. */
  linkIssue(issue) {
    this.linkedIssues.push(issue);
  }

  /** A `pull_request` event with the pull request as it is now. */
  emit(action, extra = {}, by = this.author) {
    const payload = { action, number: this.number, pull_request: pullJson(this), ...extra };
    return this.repository.emit('pull_request', payload, by);
  }

  #emitReview(action, review, by) {
    const json = { ...reviewJson(review), state: review.state.toLowerCase() };
    return this.repository.emit('pull_request_review', { action, review: json, pull_request: pullJson(this) }, by);
  }

  #combine(onto, other, message, by, squash = false) {
    const files = replay(compare(onto, other).mergeBase, other, onto);
    return this.git.commit(squash ? [onto] : [onto, other], files, message, by);
  }

  #setHead({ sha }) {
    this.headSha = sha;
    this.git.setRef(`refs/pull/${this.number}/head`, sha);
    if (!this.fork) this.git.setRef(`refs/heads/${this.branch}`, sha);
  }

  // Every open pull request from the branch moves with it.
  #moveHead(commit, by) {
    const others = this.repository.pulls.filter(
      (pull) => pull !== this && pull.state === 'open' && pull.branch === this.branch && pull.fork === this.fork,
    );
    const [event] = [this, ...others].map((pull) => {
      const moved = { before: pull.headSha, after: commit.sha };
      pull.#setHead(commit);
      return pull.update({ baseSha: this.repository.tip(pull.base) }, 'synchronize', by, moved);
    });
    return event;
  }
}
