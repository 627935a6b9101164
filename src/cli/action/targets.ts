import * as z from 'zod';
import { failedWith, InputError } from '../../domain/errors.ts';
import type { RepositoryApi } from '../../domain/forge.ts';
import type { Reference } from '../../domain/reference.ts';
import type { Cause } from '../../domain/work.ts';
import { numberSchema, shaSchema } from '../../handlers/handler.ts';
import { queuedPullOf } from '../../handlers/merge-group.ts';
import type { Workflow } from './workflow.ts';

export interface Target {
  reference: Reference;
  cause: Cause;
}

const ofPull = z.object({ pull_request: z.object({ number: numberSchema }) });

const EVENTS = {
  pull_request: ofPull,
  pull_request_target: ofPull,
  pull_request_review: ofPull,
  issue_comment: z.object({ issue: z.object({ number: numberSchema, pull_request: z.unknown().optional() }) }),
  merge_group: z.object({ merge_group: z.object({ head_sha: shaSchema, head_ref: z.string().max(1000) }) }),
  workflow_run: z.object({ workflow_run: z.object({ head_sha: shaSchema, display_title: z.string().default('') }) }),
};

/**
 * The documented workflow names its run after the pull request's number, which still leads there once the head has
 * moved or the pull request is closed. A fork can choose that name, so it is only ever a reason to look.
 */
async function pullsOfRun(api: RepositoryApi, headSha: string, title: string): Promise<number[]> {
  const numbers = await api.openPullsWithHead(headSha);
  if (!/^[1-9]\d{0,8}$/.test(title) || numbers.includes(Number(title))) return numbers;
  try {
    return [...numbers, (await api.pull(Number(title))).number];
  } catch (error) {
    if (failedWith(error, 'not-found')) return numbers;
    throw error;
  }
}

/**
 * The pull requests to look at. Any event about one will do, even a comment without a command:
 * a concurrency group drops the run that was waiting before it, and the job reads commands from the comments.
 */
export async function targetsOf({ event, repository }: Workflow, api: RepositoryApi): Promise<Target[]> {
  if (!Object.hasOwn(EVENTS, event.name))
    throw new InputError(`The action does not run on "${event.name}". Use one of ${Object.keys(EVENTS).join(', ')}.`);
  const { data } = EVENTS[event.name as keyof typeof EVENTS].safeParse(event.payload);
  if (!data) throw new InputError(`The event file holds no ${event.name} event. Check GITHUB_EVENT_PATH.`);
  const target = (number: number, cause: Cause = { cause: 'event' }): Target => ({
    reference: { repository, number },
    cause,
  });
  if ('pull_request' in data) return [target(data.pull_request.number)];
  if ('issue' in data) return data.issue.pull_request ? [target(data.issue.number)] : [];
  if ('workflow_run' in data) {
    const { head_sha, display_title } = data.workflow_run;
    return (await pullsOfRun(api, head_sha, display_title)).map((number) => target(number));
  }
  const queued = queuedPullOf(data.merge_group.head_ref);
  if (!queued) throw new InputError("The merge group's branch names no pull request. Queue the pull request again.");
  return [target(Number(queued), { cause: 'merge-group', sha: data.merge_group.head_sha })];
}
