import * as z from 'zod';
import { failedWith } from '../../domain/errors.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import type { CiRun } from '../../domain/verdict.ts';
import { encodePath } from './paths.ts';
import { ACTIONS_SLUG, checkApp, time } from './schemas.ts';
import type { RepositoryScope } from './scope.ts';
import { currentRuns, latestBy, QUEUED_WORKFLOW_MS, type WorkflowRun, workflowRunsAt } from './workflow-runs.ts';

// A suite can stay empty for ever. One that GitHub lists as a workflow run gets as long as a job may be queued.
const EMPTY_SUITE_MS = 15 * 60_000;

const progress = { id: z.number(), status: z.string().nullable(), conclusion: z.string().nullable() };

const job = z.object({
  ...progress,
  name: z.string(),
  app: checkApp,
  check_suite: z.object({ id: z.number() }).nullish(),
});
const suite = z.object({ ...progress, app: checkApp, updated_at: time.nullish() });
const statuses = z.array(z.object({ context: z.string(), state: z.string() }));

type Job = z.infer<typeof job>;
type Suite = z.infer<typeof suite>;

// Octokit unwraps a page's list, unless the page has a `url` as this one may.
const combinedStatus = statuses.or(z.object({ statuses }).transform((page) => page.statuses));

/** Reads a check run's conclusion or a status's state. Whatever ended in another way did not pass. */
function stateOf(outcome: string | null): CiRun['state'] {
  if (outcome === null || outcome === 'pending') return 'pending';
  if (outcome === 'skipped' || outcome === 'neutral') return 'skipped';
  return outcome === 'success' ? 'success' : 'failure';
}

const stateOfRun = ({ status, conclusion }: Job | Suite) => stateOf(status === 'completed' ? conclusion : null);

function replacedSuites(runs: WorkflowRun[]): Set<number | undefined> {
  const current = currentRuns(runs);
  const replaced = runs.filter((run) => run.conclusion !== 'skipped' && !current.includes(run));
  return new Set(replaced.map((run) => run.check_suite_id));
}

/** Two workflows can each have a job named `test`, so a name counts once only within its suite. */
function currentJobs(jobs: Job[], runs: WorkflowRun[]): Job[] {
  const latest = latestBy(jobs, ({ app, check_suite, name }) => [
    app?.slug === ACTIONS_SLUG ? check_suite?.id : app?.id,
    name,
  ]);
  if (runs.length > 0) return latest;
  // With no workflow runs to go by, only a cancelled job is taken as replaced by a later one of its name.
  const newest = latestBy(latest, ({ name }) => [name]);
  return latest.filter((each) => each.conclusion !== 'cancelled' || newest.includes(each));
}

/** What a workflow says beyond its jobs: those that wait for others, or for approval, do not exist yet. */
function stateBeyondJobs(of: Suite, jobs: Job[], run: WorkflowRun | undefined): CiRun['state'] | null {
  const state = of.conclusion === 'action_required' ? 'pending' : stateOfRun(of);
  if (state === 'success' || state === 'skipped' || jobs.some((each) => stateOfRun(each) === state)) return null;
  // Where workflow runs are hidden, a later run may have replaced this one.
  if (of.status === 'completed') return run || of.conclusion !== 'cancelled' ? state : null;
  const age = Date.now() - Date.parse(of.updated_at ?? '');
  return age > (run || jobs.length > 0 ? QUEUED_WORKFLOW_MS : EMPTY_SUITE_MS) ? null : state;
}

/** For lists that need a permission which older installations lack. */
function noneIfHidden(error: unknown): never[] {
  if (failedWith(error, 'forbidden', 'not-found')) return [];
  throw error;
}

export function ciApi(scope: RepositoryScope): Pick<RepositoryApi, 'ciRuns'> {
  const { api, path } = scope;
  return {
    async ciRuns(sha, ownName, ownJob) {
      const commit = path(`/commits/${encodePath(sha)}`);
      // Suites come first: one that is complete by then has all its jobs in the next list.
      const suites = await api.list(`${commit}/check-suites`, z.array(suite)).catch(noneIfHidden);
      const [allJobs, states, runs] = await Promise.all([
        api.list(`${commit}/check-runs`, z.array(job), { filter: 'latest' }),
        api.list(`${commit}/status`, combinedStatus),
        workflowRunsAt(scope, sha).catch(noneIfHidden),
      ]);
      const replaced = replacedSuites(runs);
      const jobs = allJobs.filter(({ check_suite }) => !check_suite || !replaced.has(check_suite.id));

      const workflows = suites.flatMap((each) => {
        const inside = jobs.filter(({ check_suite }) => check_suite?.id === each.id);
        // Other apps get a suite for each commit, which stays queued if they never run a check.
        if (each.app?.slug !== ACTIONS_SLUG || replaced.has(each.id)) return [];
        // A check that a workflow's token writes joins any workflow's suite, and can decide its conclusion.
        if (inside.some(({ name }) => name === ownJob || (name === ownName && each.status === 'completed'))) return [];
        const run = runs.find(({ check_suite_id }) => check_suite_id === each.id);
        const state = stateBeyondJobs(each, inside, run);
        return state ? [{ name: run?.name || 'GitHub Actions', state, wholeWorkflow: true }] : [];
      });
      return [
        ...currentJobs(jobs, runs).map((each) => ({ name: each.name, state: stateOfRun(each) })),
        ...states.map(({ context, state }) => ({ name: context, state: stateOf(state) })),
        ...workflows,
      ]
        .filter(({ name }) => name !== ownName && name !== ownJob)
        .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    },
  };
}
