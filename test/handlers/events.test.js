import { createRequire } from 'node:module';
import { CHECK_NAME } from '../../src/domain/check.ts';
import { EVENTS } from '../../src/handlers/events.ts';

const EXAMPLES = createRequire(import.meta.url)('@octokit/webhooks-examples');

const SHA = 'a'.repeat(40);
const QUEUE_BRANCH = `gh-readonly-queue/main/pr-7-${SHA}`;
const person = { login: 'maya', type: 'User' };
const bot = { login: 'pr-agent[bot]', type: 'Bot' };

// The pull requests whose head is SHA, and what their criteria depend on.
const HEADS = [
  { key: 'acme/shop#1', needs: { ci: true, reviews: false } },
  { key: 'acme/shop#2', needs: { ci: false, reviews: true } },
];

/** The jobs that an event queues, each as its key and its cause. */
async function queuedBy(event, payload) {
  const [, handle] = EVENTS.find(([names]) => names.includes(event));
  const jobs = [];
  await handle(
    { action: event.split('.')[1], repository: { full_name: 'acme/shop' }, ...payload },
    {
      enqueue: async (kind, subject, cause) => void jobs.push({ key: `${kind}:${subject}`, ...cause }),
      pullsAt: async (_, sha) => (sha === SHA ? HEADS : []),
    },
  );
  return jobs;
}

function commented(body, { user = person, sender = user, issue = { number: 7, pull_request: {} } } = {}) {
  return { issue, sender, comment: { id: 5, body, user, created_at: '2026-01-01T00:00:00Z' } };
}

const checkRun = (name, head_branch) => ({ check_run: { name, head_sha: SHA, check_suite: { head_branch } } });

test.each([
  ['pull_request.synchronize', { pull_request: { number: 7 } }, 'pull:acme/shop#7', 'event'],
  ['issues.edited', { issue: { number: 3 } }, 'ticket:acme/shop#3', 'event'],
  ['repository.publicized', {}, 'visibility:acme/shop', 'event'],
  ['status', { sha: SHA, state: 'success' }, 'pull:acme/shop#1', 'follow-up'],
  ['check_run.completed', checkRun('test'), 'pull:acme/shop#1', 'follow-up'],
  ['pull_request_review.submitted', { pull_request: { head: { sha: SHA } } }, 'pull:acme/shop#2', 'follow-up'],
  ['check_run.rerequested', checkRun(CHECK_NAME, null), `commit:acme/shop@${SHA}`, 'rerun'],
  ['check_run.rerequested', checkRun(CHECK_NAME, QUEUE_BRANCH), 'pull:acme/shop#7', 'merge-group'],
  ['check_suite.rerequested', { check_suite: { head_sha: SHA } }, `commit:acme/shop@${SHA}`, 'rerun'],
  [
    'merge_group.checks_requested',
    { merge_group: { head_sha: SHA, head_ref: `refs/heads/${QUEUE_BRANCH}` } },
    'pull:acme/shop#7',
    'merge-group',
  ],
  ['installation.created', { installation: { id: 9 }, repositories: [{ full_name: 'a/b' }] }, 'sweep:a/b', 'sweep'],
  ['installation.deleted', { installation: { id: 9 } }, 'forget:9', 'removed'],
  [
    'issue_comment.deleted',
    commented('<!-- pr-agent:report x -->', { user: bot, sender: person }),
    'pull:acme/shop#7',
    'follow-up',
  ],
])('%s queues one job (case %#)', async (event, payload, key, cause) => {
  expect(await queuedBy(event, payload)).toMatchObject([{ key, cause }]);
});

test('a command travels with its job', async () => {
  expect(await queuedBy('issue_comment.created', commented('/confirm 4'))).toMatchObject([
    { key: 'pull:acme/shop#7', cause: 'command', comment: { id: 5, author: 'maya', body: '/confirm 4' } },
  ]);
});

test.each([
  ['our own check', 'check_run.completed', checkRun(CHECK_NAME)],
  ['a pending status', 'status', { sha: SHA, state: 'pending' }],
  ['a status on a commit that is no head', 'status', { sha: 'b'.repeat(40), state: 'success' }],
  ['a comment without a command', 'issue_comment.created', commented('Looks good')],
  ["a bot's command", 'issue_comment.created', commented('/confirm 4', { user: bot })],
  ['a command on an issue', 'issue_comment.created', commented('/confirm 4', { issue: { number: 7 } })],
  ["the deletion of a person's comment", 'issue_comment.deleted', commented('/confirm 4')],
])('%s queues nothing', async (_, event, payload) => {
  expect(await queuedBy(event, payload)).toEqual([]);
});

test('a payload that lacks a field is refused with the name of that field', async () => {
  await expect(queuedBy('pull_request.opened', { pull_request: {} })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('pull_request.number'),
  });
});

test("GitHub's own examples of the events that we act on are all accepted", async () => {
  const wanted = EVENTS.flatMap(([names]) => names);
  const deliveries = EXAMPLES.flatMap(({ name, examples }) =>
    examples.map((payload) => [payload.action ? `${name}.${payload.action}` : name, payload]),
  ).filter(([event]) => wanted.includes(event));
  expect(deliveries.length).toBeGreaterThan(50);
  await Promise.all(deliveries.map(([event, payload]) => queuedBy(event, payload)));
});
