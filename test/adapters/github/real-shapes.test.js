import { createRequire } from 'node:module';
import { useGitHub } from './setting.js';

const t = useGitHub();
const EVENTS = createRequire(import.meta.url)('@octokit/webhooks-examples');

/** Objects that GitHub itself sent, which guard against the client and the fake sharing a mistake. */
function recorded(event, field) {
  const objects = EVENTS.find(({ name }) => name === event).examples.map((payload) => payload[field]);
  expect(objects.length).toBeGreaterThan(1);
  return objects;
}

const answerWith = (path, body) => t.fake.fail({ path }, { status: 200, body });

test("GitHub's recorded pull requests are read", async () => {
  for (const pull of recorded('pull_request', 'pull_request')) {
    answerWith('/pulls/', pull);
    expect(await t.api.pull(1)).toMatchObject({
      headSha: pull.head.sha,
      author: pull.user.login,
      mergeCommitSha: null,
    });
  }
});

test("GitHub's recorded issues are read whole", async () => {
  const [repository] = recorded('issues', 'repository');
  for (const issue of recorded('issues', 'issue').filter((each) => !each.pull_request)) {
    answerWith('/issues/', issue);
    answerWith('/repos/', repository);
    expect((await t.api.issue(1)).raw).toEqual(issue);
  }
});

test("GitHub's recorded comments are read", async () => {
  const comments = recorded('issue_comment', 'comment');
  answerWith('/comments', comments);
  expect(await t.api.comments(1)).toMatchObject(comments.map(({ id, body }) => ({ id, body, ours: false })));
});

test("GitHub's recorded check runs are read", async () => {
  for (const run of recorded('check_run', 'check_run')) {
    const state = { success: 'success', failure: 'failure', neutral: 'skipped' }[run.conclusion] ?? 'pending';
    answerWith('/check-runs', { total_count: 1, check_runs: [run] });
    expect(await t.api.ciRuns(t.repo.tip(), 'Ours')).toEqual([{ name: run.name, state }]);
  }
});
