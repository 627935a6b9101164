import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGitHub } from '../../adapters/github/client.ts';
import { blocksMerge } from '../../domain/check.ts';
import { keyOf } from '../../domain/reference.ts';
import { publishPull } from '../../jobs/pull/by-hand.ts';
import type { PullJobDeps } from '../../jobs/pull/pull-job.ts';
import { adaptServices } from '../action/adapt-services.ts';
import { jobSummaryOf, NOT_WRITTEN } from '../action/job-summary.ts';
import { writeOutputs } from '../action/outputs.ts';
import { reportsOfJob } from '../action/reports.ts';
import { targetsOf } from '../action/targets.ts';
import { readWorkflow, type Workflow } from '../action/workflow.ts';
import { print } from '../output.ts';
import { withAnalyser } from '../wiring/analyser.ts';
import { connect } from '../wiring/services.ts';

function annotate(level: 'warning' | 'error', message: string): void {
  process.stdout.write(`::${level}::${message}\n`);
}

/** Prints only words of our own: the runner obeys commands in the log, and a public repository's log is public. */
async function run(workflow: Workflow, connected: PullJobDeps): Promise<void> {
  const targets = await targetsOf(workflow, connected.github.repository(workflow.repository));
  if (targets.length === 0) return print('This event is about no pull request.');
  const reportsByHand = await reportsOfJob(workflow, process.env);
  const { services, warnings } = await adaptServices({ ...connected, reportsByHand }, workflow);
  for (const { reference, cause } of targets) {
    const result = await publishPull(services, reference, cause);
    print(`${keyOf(reference)}: ${result?.check.conclusion ?? 'closed'}`);
    if (!result) continue;
    if (result.shown) writeOutputs(process.env, result.shown);
    const all = result.refused.length ? [NOT_WRITTEN, ...warnings] : warnings;
    for (const warning of all) annotate('warning', warning);
    if (workflow.summaryFile) appendFileSync(workflow.summaryFile, jobSummaryOf(result, all));
    if (!blocksMerge(result.check.conclusion)) continue;
    // Such a job belongs to the default branch's commit, which a held pull request must not turn red.
    if (workflow.event.name === 'workflow_run' && result.refused.length === 0) continue;
    // The job may be the only check that this commit gets.
    annotate('error', `The merge of ${keyOf(reference)} is held. The job summary leads to the report.`);
    process.exitCode = 1;
  }
}

export async function action(): Promise<void> {
  const workflow = readWorkflow(process.env);
  const { settings, apiUrl, token, host } = workflow;
  const github = createGitHub({ apiUrl, host, auth: { token }, writeIntervalSeconds: settings.github.write_interval });
  const dataDir = mkdtempSync(join(tmpdir(), 'pr-agent-action-'));
  const config = { settings, env: { ...workflow.env, PR_AGENT_DATA_DIR: dataDir } };
  try {
    await withAnalyser(config, (analyser) =>
      run(workflow, connect(config, analyser, { github, githubHost: host, readsAnyProject: false })),
    );
  } finally {
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
