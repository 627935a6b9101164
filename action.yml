name: Check acceptance criteria
description: Holds a pull request against its ticket's acceptance criteria and cites the evidence.
branding:
  icon: check-square
  color: green

inputs:
  token:
    description: The workflow's token. It needs checks and pull-requests write; actions, contents, issues and statuses read.
    default: ${{ github.token }}
  secret:
    description: A random text that signs the rulings kept in the comment. Commands need it in enforce mode.
  config:
    description: The operator's settings as YAML text, as in config.yml. Jira needs jira.projects here.
  model:
    description: Turns the model judge on, as PROVIDER/NAME. Code is then sent to that model. Its key goes in the step's env.
  model-url:
    description: The model server's address, if it is not the vendor's.
  test-report:
    description: Test reports in the workspace, one glob on each line. Without this or coverage, the commit's artifacts are read.
  coverage:
    description: Coverage reports in the workspace, one glob on each line.
  jira-server-url:
    description: Jira's address. Without it, tickets are GitHub issues.
  jira-email:
    description: The account's email, on Jira Cloud only.
  jira-api-token:
    description: An API token on Cloud, or a personal access token on Data Center.
  jira-api-url:
    description: The gateway, for a scoped Cloud token.

outputs:
  outcome:
    description: gaps, pending, review or delivered. Empty where there are no criteria.
    value: ${{ steps.check.outputs.outcome }}
  score:
    description: From 0 to 100. Empty where no criterion could be scored.
    value: ${{ steps.check.outputs.score }}
  json:
    description: The path of a file with the whole result, as `pr-agent verify --json` prints it.
    value: ${{ steps.check.outputs.json }}

# Both commands run in the action's own folder, so nothing in the job's workspace is read but the named reports.
runs:
  using: composite
  steps:
    # A later run on this commit, as for a comment, has no such files. It must see the same results.
    - if: github.event_name == 'pull_request' && (inputs.test-report || inputs.coverage)
      uses: actions/upload-artifact@v4
      continue-on-error: true
      with:
        name: pr-agent-reports-${{ github.job }}
        path: |
          ${{ inputs.test-report }}
          ${{ inputs.coverage }}
        overwrite: true
    - uses: actions/setup-node@v6
      with:
        node-version: 24
        package-manager-cache: false
    - shell: bash
      working-directory: ${{ github.action_path }}
      # A release is built already, with SQLite for Linux on x64. Any other commit is built here.
      run: |
        if [ ! -f dist/cli.cjs ]; then node scripts/setup.js
        elif ! node -e "require('libsql')" 2>/dev/null; then npm ci --omit=dev --ignore-scripts; fi
    - id: check
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node bin/pr-agent.js action
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_SECRET: ${{ inputs.secret }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_MODEL_URL: ${{ inputs.model-url }}
        INPUT_TEST_REPORT: ${{ inputs.test-report }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        JIRA_SERVER_URL: ${{ inputs.jira-server-url }}
        JIRA_EMAIL: ${{ inputs.jira-email }}
        JIRA_API_TOKEN: ${{ inputs.jira-api-token }}
        JIRA_API_URL: ${{ inputs.jira-api-url }}
