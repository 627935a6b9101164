# The manifest that `npm start` registers the GitHub App with. Later edits here do not reach GitHub.
name: Acceptance criteria
description: Holds every pull request against its ticket's acceptance criteria and cites the evidence.
public: false

default_permissions:
  checks: write # our check run, and reading the others
  pull_requests: write # the comment and reactions
  contents: read # the commits, and .github/pr-agent.yml
  issues: read # GitHub issues as tickets
  actions: read # test reports among a workflow's artifacts, and which workflow each job belongs to
  statuses: read # criteria about CI
  merge_queues: read # the merge_group event
  metadata: read

default_events:
  - pull_request
  - pull_request_review
  - issue_comment
  - issues
  - check_run
  - check_suite
  - status
  - workflow_run
  - merge_group
  - repository
