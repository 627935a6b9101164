// The JSON that REST replies and webhook payloads share.

const idOf = (text) => [...text].reduce((id, letter) => (id * 31 + letter.codePointAt(0)) % 99_999_989, 7);

export const userJson = (login) => ({ login, id: idOf(login), type: login.endsWith('[bot]') ? 'Bot' : 'User' });

export const labelJson = (name) => ({ id: idOf(name), name, color: 'ededed' });

const appJson = ({ id, slug }) => ({ id, slug, name: slug });

export const repositoryBriefJson = (repository) => ({
  id: repository.id,
  name: repository.name.split('/')[1],
  full_name: repository.name,
  private: repository.private,
});

export const repositoryJson = (repository) => ({
  ...repositoryBriefJson(repository),
  owner: { ...userJson(repository.owner), type: 'Organization' },
  visibility: repository.private ? 'private' : 'public',
  fork: false,
  archived: false,
  url: `${repository.github.apiUrl}/repos/${repository.name}`,
  html_url: repository.url,
  clone_url: repository.cloneUrl,
  default_branch: repository.defaultBranch,
});

export const installationJson = (installation) => ({
  id: installation.id,
  app_id: installation.github.app.id,
  app_slug: installation.github.app.slug,
  account: { ...userJson(installation.account), type: 'Organization' },
  repository_selection: 'selected',
  permissions: { ...installation.permissions },
  events: installation.events,
  created_at: installation.createdAt,
  suspended_at: installation.suspendedAt,
});

const threadJson = (thread) => ({
  id: thread.id,
  number: thread.number,
  html_url: thread.url,
  title: thread.title,
  body: thread.body || null,
  user: userJson(thread.author),
  state: thread.state,
  labels: thread.labels.map(labelJson),
  created_at: thread.createdAt,
  updated_at: thread.updatedAt,
  closed_at: thread.closedAt,
});

export function issueJson(thread) {
  const repositoryUrl = repositoryJson(thread.repository).url;
  return {
    ...threadJson(thread),
    url: `${repositoryUrl}/issues/${thread.number}`,
    repository_url: repositoryUrl,
    comments: thread.comments.length,
    ...(thread.isPull && { pull_request: { url: `${repositoryUrl}/pulls/${thread.number}`, html_url: thread.url } }),
  };
}

function forkJson({ repository, author, github }) {
  const name = `${author}/${repository.name.split('/')[1]}`;
  const url = `${github.url}/${name}`;
  const fork = { ...repository, id: idOf(name), name, owner: author, url, cloneUrl: `${url}.git` };
  return { ...repositoryJson(fork), fork: true };
}

export function pullJson(pull) {
  const repo = repositoryJson(pull.repository);
  return {
    ...threadJson(pull),
    url: `${repo.url}/pulls/${pull.number}`,
    draft: pull.draft,
    merged: pull.mergedAt !== null,
    merged_at: pull.mergedAt,
    merge_commit_sha: pull.mergeCommitSha,
    requested_reviewers: pull.requestedReviewers.map(userJson),
    requested_teams: [],
    head: { ref: pull.branch, sha: pull.headSha, repo: pull.fork ? forkJson(pull) : repo },
    base: { ref: pull.base, sha: pull.baseSha, repo },
  };
}

export const commentJson = (comment) => ({
  id: comment.id,
  html_url: `${comment.thread.url}#issuecomment-${comment.id}`,
  body: comment.body,
  user: userJson(comment.author),
  author_association: 'CONTRIBUTOR',
  performed_via_github_app: comment.app && appJson(comment.app),
  created_at: comment.createdAt,
  updated_at: comment.updatedAt,
});

export const reviewJson = ({ id, author, state, sha, at }) => ({
  id,
  user: userJson(author),
  state,
  commit_id: sha,
  submitted_at: at,
});

export const statusJson = ({ id, context, state, at }) => ({ id, context, state, created_at: at, updated_at: at });

/** Like GitHub's, it names no pull request and no branch for a fork's commit. */
export function checkSuiteJson(repository, sha, app) {
  const pulls = repository.pulls.filter((pull) => pull.state === 'open' && pull.headSha === sha && !pull.fork);
  const runs = repository.checkRuns.filter((run) => run.sha === sha && run.app.id === app.id);
  const running = runs.some((run) => run.status !== 'completed');
  const conclusion = runs.some((run) => run.conclusion === 'failure') ? 'failure' : 'success';
  const repo = { id: repository.id, name: repositoryBriefJson(repository).name };
  return {
    id: idOf(sha + app.slug),
    head_sha: sha,
    head_branch: pulls[0]?.branch ?? null,
    status: running ? 'in_progress' : 'completed',
    conclusion: running ? null : conclusion,
    app: appJson(app),
    pull_requests: pulls.map((pull) => ({
      id: pull.id,
      number: pull.number,
      head: { ref: pull.branch, sha, repo },
      base: { ref: pull.base, sha: pull.baseSha, repo },
    })),
  };
}

export const workflowSuiteJson = ({ suiteId, sha, app, at, conclusion }) => ({
  id: suiteId,
  head_sha: sha,
  status: conclusion ? 'completed' : 'queued',
  conclusion,
  app: appJson(app),
  created_at: at,
  updated_at: at,
});

export const workflowRunJson = (run) => ({
  id: run.id,
  name: run.name,
  head_sha: run.sha,
  workflow_id: idOf(run.name),
  check_suite_id: run.suiteId,
  event: run.event,
  run_started_at: run.at,
  repository: { id: run.repositoryId },
  head_repository: { id: run.fork ? -run.repositoryId : run.repositoryId },
  status: run.conclusion ? 'completed' : 'queued',
  conclusion: run.conclusion,
});

export function checkRunJson(repository, run) {
  const suite = checkSuiteJson(repository, run.sha, run.app);
  return {
    id: run.id,
    name: run.name,
    head_sha: run.sha,
    external_id: run.externalId,
    html_url: `${repository.url}/runs/${run.id}`,
    status: run.status,
    conclusion: run.conclusion,
    started_at: run.startedAt,
    output: { title: run.title, summary: run.summary, text: run.text, annotations_count: run.annotations.length },
    app: appJson(run.app),
    check_suite: { ...suite, id: run.suiteId ?? suite.id },
    pull_requests: suite.pull_requests,
  };
}
