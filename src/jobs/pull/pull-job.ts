import { failedWith, InputError, ServiceError } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import { parseReference, type Reference } from '../../domain/reference.ts';
import type { Task } from '../../domain/work.ts';
import { decideProgress } from '../decide/progress.ts';
import type { PullFacts } from '../facts.ts';
import { gatherPull, type PullSources } from '../gather/pull.ts';
import { type Publisher, publish } from '../publish/publish.ts';
import { runClosedPull } from './closed-pull.ts';
import { concludeFailure } from './failed-pull.ts';
import { type PullRun, runOpenPull } from './open-pull.ts';
import type { PullVerifier } from './verify-pull.ts';

export type PullJobDeps = PullSources & PullVerifier & Publisher;

/** There is one job for a pull request, so after its repository is renamed it goes on under the new name. */
async function followRename(publisher: Publisher, facts: PullFacts, { subject, notes }: Task): Promise<void> {
  const memory = await publisher.state.pulls.get(subject);
  const linked = { ...facts.linked, tickets: [] };
  const left = memory && decideProgress({ ...facts, key: subject, memory, linked }, null);
  const handedOn = notes.map((note) => ({ kind: 'pull' as const, subject: facts.key, note }));
  await publish(publisher, facts, { progress: left?.progress, jobs: [...(left?.jobs ?? []), ...handedOn] });
}

async function run(deps: PullJobDeps, reference: Reference, task: Task): Promise<PullRun | null> {
  const facts = await gatherPull(deps, reference, task);
  if (facts.key !== task.subject) await followRename(deps, facts, task);
  else if (facts.pull.state !== 'open') await runClosedPull(deps, facts);
  else return runOpenPull(deps, facts, task);
  return null;
}

/** Looks at a pull request again. A failure that outlasts the quick retries shows in its check. */
export async function pullJob(deps: PullJobDeps, task: Task): Promise<PullRun | null> {
  const reference = parseReference(task.subject);
  if (!reference) throw new InputError(`"${task.subject}" is no pull request. Write it like owner/repo#12.`);
  // Such a check is right, and is left as it is.
  let checkStands = false;
  const onFailureAfterCheck = (): void => {
    checkStands = true;
  };
  try {
    if (task.exhausted) throw new Error('Every worker that took this job stopped before it was done.');
    return await run({ ...deps, onFailureAfterCheck }, reference, task);
  } catch (error) {
    if (error instanceof PutOff || checkStands) throw error;
    const final = error instanceof InputError || (task.lastAttempt && !failedWith(error, 'rate-limited'));
    await concludeFailure(deps, reference, task, { error, final }).catch((second: unknown) => {
      // With GitHub itself down there is nowhere to say so, and the job must stay in the queue until there is.
      if (final && second instanceof ServiceError && second.transient) throw second;
    });
    throw error;
  }
}
