import type { EmitterWebhookEventName } from '@octokit/webhooks';
import { onCheckRun, onCheckSuite } from './check.ts';
import type { Handler } from './handler.ts';
import { onInstall, onUninstall } from './installation.ts';
import { onIssueComment } from './issue-comment.ts';
import { onIssue } from './issues.ts';
import { onMergeGroup } from './merge-group.ts';
import { onPullRequest } from './pull-request.ts';
import { onVisibility } from './repository.ts';
import { onReview } from './review.ts';
import { onStatus } from './status.ts';
import { onWorkflowRun } from './workflow-run.ts';

/** Every event that we act on. `app.yml` subscribes to them. */
export const EVENTS: [EmitterWebhookEventName[], Handler][] = [
  [
    [
      'pull_request.opened',
      'pull_request.synchronize',
      'pull_request.reopened',
      'pull_request.edited',
      'pull_request.ready_for_review',
      'pull_request.converted_to_draft',
      'pull_request.labeled',
      'pull_request.unlabeled',
      'pull_request.closed',
    ],
    onPullRequest,
  ],
  [
    [
      'pull_request.review_requested',
      'pull_request.review_request_removed',
      'pull_request_review.submitted',
      'pull_request_review.dismissed',
    ],
    onReview,
  ],
  [['issue_comment.created', 'issue_comment.deleted'], onIssueComment],
  [['issues.opened', 'issues.edited', 'issues.reopened', 'issues.transferred', 'issues.deleted'], onIssue],
  [['check_run.completed', 'check_run.rerequested', 'check_run.requested_action'], onCheckRun],
  [['check_suite.completed', 'check_suite.rerequested'], onCheckSuite],
  [['status'], onStatus],
  [['workflow_run.completed'], onWorkflowRun],
  [['merge_group.checks_requested'], onMergeGroup],
  [['repository.publicized', 'repository.privatized'], onVisibility],
  [['installation.created', 'installation_repositories.added'], onInstall],
  [['installation.deleted', 'installation_repositories.removed'], onUninstall],
];
