import * as z from 'zod';
import { text, time } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';

/** How long GitHub lets a job wait for a runner. */
export const QUEUED_WORKFLOW_MS = 24 * 3_600_000;

const repository = z.object({ id: z.number() }).nullish();

const workflowRun = z.object({
  id: z.number(),
  name: text,
  workflow_id: z.number(),
  event: z.string(),
  conclusion: z.string().nullable(),
  check_suite_id: z.number().optional(),
  /** When its latest attempt began. */
  run_started_at: time.nullish(),
  repository,
  head_repository: repository,
});

export type WorkflowRun = z.infer<typeof workflowRun>;

export function workflowRunsAt({ api, path }: RepositoryScope, sha: string): Promise<WorkflowRun[]> {
  return api.list(path('/actions/runs'), z.array(workflowRun), { head_sha: sha });
}

/** The one with the highest id for each key. */
export function latestBy<T extends { id: number }>(items: T[], keyOf: (item: T) => unknown[]): T[] {
  const oldestFirst = items.toSorted((a, b) => a.id - b.id);
  return [...new Map(oldestFirst.map((item) => [keyOf(item).join(' '), item])).values()];
}

/** The newest run of each workflow. One that skipped everything, as when a label starts it again, replaces none. */
export function currentRuns(runs: WorkflowRun[]): WorkflowRun[] {
  const ran = runs.filter(({ conclusion }) => conclusion !== 'skipped');
  return latestBy(ran, ({ workflow_id, event }) => [workflow_id, event]);
}
