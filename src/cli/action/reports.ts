import * as z from 'zod';
import type { ReportsByHand } from '../../jobs/gather/pull-reports.ts';
import { type Variables, variable } from '../config/environment.ts';
import { reportFilesOf } from '../wiring/reports.ts';
import type { Workflow } from './workflow.ts';

const repository = z.object({ id: z.number() }).nullish();
const side = z.object({ sha: z.string(), repo: repository });

/** The commit that the job's files are of. Other events do not say, and `pull_request_target` checks out the base. */
const TESTED: Record<string, z.ZodType<{ sha: string; fromFork: boolean }>> = {
  pull_request: z
    .object({ pull_request: z.object({ head: side, base: side }) })
    .transform(({ pull_request: { head, base } }) => ({ sha: head.sha, fromFork: head.repo?.id !== base.repo?.id })),
  workflow_run: z
    .object({ workflow_run: z.object({ head_sha: z.string(), repository, head_repository: repository }) })
    .transform(({ workflow_run: run }) => ({
      sha: run.head_sha,
      fromFork: run.head_repository?.id !== run.repository?.id,
    })),
};

/** The files that the `test-report` and `coverage` inputs name, one pattern on each line. */
export async function reportsOfJob({ event }: Workflow, env: Variables): Promise<ReportsByHand> {
  const ownRun = Number(variable(env, 'GITHUB_RUN_ID')) || undefined;
  const tested = TESTED[event.name]?.safeParse(event.payload).data;
  if (!tested) return { ownRun };
  const inputs = { testReport: env.INPUT_TEST_REPORT?.split('\n'), coverage: env.INPUT_COVERAGE?.split('\n') };
  const source = await reportFilesOf(inputs, [variable(env, 'GITHUB_WORKSPACE') ?? '.']);
  return { ownRun, files: source && { source: { ...source, fromFork: tested.fromFork }, commits: [tested.sha] } };
}
