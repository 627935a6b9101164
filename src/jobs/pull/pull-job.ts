import { failedWith, InputError, ServiceError } from '../../domain/errors.ts';
import { PutOff } from '../../domain/queue.ts';
import { parseReference, type Reference } from '../../domain/reference.ts';
import type { Task } from '../../domain/work.ts';
import type { Services } from '../services.ts';
import { announce } from './announce.ts';
import { closePull } from './closed-pull.ts';
import { concludeFailure } from './conclude-failure.ts';
import { type PullRun, verifyOpenPull } from './open-pull.ts';
import { readPull } from './read-pull.ts';

async function run(services: Services, reference: Reference, task: Task): Promise<PullRun | null> {
  const view = await readPull(services, reference, task);
  if (view.key !== task.subject) {
    // Its repository was renamed. One job per pull request, so it goes on under the new name.
    const old = await services.state.pulls.get(task.subject);
    if (old) await announce(services, { ...view, key: task.subject, memory: old }, Object.keys(old.announced));
    for (const note of task.notes) await services.enqueue('pull', view.key, note);
    return null;
  }
  if (view.pull.state === 'open') return verifyOpenPull(services, task, view);
  await closePull(services, view);
  return null;
}

/** Looks at a pull request again. A failure that retries cannot mend ends in its check. */
export async function pullJob(services: Services, task: Task): Promise<PullRun | null> {
  const reference = parseReference(task.subject);
  if (!reference) throw new InputError(`"${task.subject}" is no pull request. Write it like owner/repo#12.`);
  try {
    if (task.exhausted) throw new Error('Every worker that took this job stopped before it was done.');
    return await run(services, reference, task);
  } catch (error) {
    if (error instanceof PutOff) throw error;
    const final = error instanceof InputError || (task.lastAttempt && !failedWith(error, 'rate-limited'));
    try {
      await concludeFailure(services, reference, task, error, final);
    } catch (second) {
      // With GitHub itself down there is nowhere to say so, and the event must not be lost.
      if (final && second instanceof ServiceError && second.transient) {
        // Only the error itself holds new events back until a Retry-After.
        if (second.kind === 'rate-limited') throw second;
        throw new PutOff(60 * services.settings.queue.backoff, { cause: error });
      }
    }
    throw error;
  }
}
