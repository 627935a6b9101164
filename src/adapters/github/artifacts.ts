import * as z from 'zod';
import { ServiceError } from '../../domain/errors.ts';
import type { Artifact, RepositoryApi } from '../../domain/forge.ts';
import { githubError } from './failures.ts';
import { time } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';
import { currentRuns, QUEUED_WORKFLOW_MS, type WorkflowRun, workflowRunsAt } from './workflow-runs.ts';

const DOWNLOAD_MS = 120_000;
/** A run for another event, such as `pull_request_target`, names the head but checks out the base. */
const TESTS_ITS_COMMIT = ['pull_request', 'push', 'workflow_dispatch', 'schedule'];

const artifact = z.object({
  id: z.number(),
  name: z.string(),
  size_in_bytes: z.number(),
  expired: z.boolean(),
  created_at: time.nullish(),
});

/** Re-running failed jobs keeps the earlier artifacts, so a name can stand twice. */
function artifactsOf(run: WorkflowRun, listed: z.infer<typeof artifact>[]): Artifact[] {
  const newest = new Map(listed.toSorted((a, b) => a.id - b.id).map((each) => [each.name, each]));
  return [...newest.values()].map(({ id, name, size_in_bytes, expired, created_at }) => ({
    id,
    name,
    bytes: size_in_bytes,
    expired,
    ofEarlierAttempt: Date.parse(created_at ?? '') < Date.parse(run.run_started_at ?? ''),
    fromFork: run.head_repository?.id !== run.repository?.id,
  }));
}

/** A run that awaits a maintainer's approval has a conclusion already. One that is stuck is not waited for. */
function isStillToEnd({ conclusion, run_started_at: started }: WorkflowRun): boolean {
  const isStuck = Date.now() - Date.parse(started ?? '') > QUEUED_WORKFLOW_MS;
  return conclusion === 'action_required' || (conclusion === null && !isStuck);
}

/** The address holds a signature, so no message quotes it, and the storage gets no token of ours. */
async function download(address: string, mostBytes: number): Promise<Buffer | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reply = await fetch(address, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!reply.ok || !reply.body) throw githubError('bad-reply', `GitHub's storage answered ${reply.status}.`);
  for await (const chunk of reply.body) {
    size += chunk.length;
    if (size > mostBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function artifactsApi(scope: RepositoryScope): Pick<RepositoryApi, 'artifactsAt' | 'downloadArtifact'> {
  const { api, path } = scope;
  return {
    async artifactsAt(sha, ownRun) {
      const all = await workflowRunsAt(scope, sha);
      const runs = currentRuns(all).filter(({ event }) => TESTS_ITS_COMMIT.includes(event));
      const artifacts = await Promise.all(
        runs.map(async (run) =>
          artifactsOf(run, await api.list(path(`/actions/runs/${run.id}/artifacts`), z.array(artifact))),
        ),
      );
      const isRunning = runs.some((run) => run.id !== ownRun && isStillToEnd(run));
      return {
        ci: isRunning ? 'running' : runs.length > 0 ? 'ended' : 'none',
        artifacts: artifacts.flat().sort((a, b) => a.id - b.id),
      };
    },

    async downloadArtifact(id, mostBytes) {
      const address = await api.redirect(path(`/actions/artifacts/${id}/zip`));
      return download(address, mostBytes).catch((error: unknown) => {
        if (error instanceof ServiceError) throw error;
        throw githubError('unavailable', `GitHub's storage at ${new URL(address).host} did not answer.`);
      });
    },
  };
}
