import type { Settings } from '../../domain/settings/operator.ts';
import { type Note, notesOf } from '../../domain/work.ts';
import type { Facts } from '../facts.ts';
import type { Plan } from '../plan.ts';
import type { CheckPlan } from './check.ts';

/** Two requests may each take the whole time-out, after a wait for their turn. */
const TIMEOUTS_TO_WAIT = 3;

/**
 * What of a plan is carried out while the model has yet to answer: the check alone. The comment, the tickets and a
 * merge queue hear only the final verdicts. The delayed job is for a process that stops before the answer comes.
 */
export function whileAwaitingModel(
  { head, check, memory: planned }: CheckPlan & Plan,
  { key, installation, memory, notes }: Facts,
  { model }: Settings,
): Plan {
  const delaySeconds = TIMEOUTS_TO_WAIT * (model?.timeout ?? 0);
  // Only its note tells the next run that a merge queue is waiting.
  const handedOn: Note[] = [{ cause: 'follow-up', installation }, ...notesOf({ notes }, 'merge-group')];
  return {
    head,
    check,
    jobs: handedOn.map((note) => ({ kind: 'pull', subject: key, note, delaySeconds })),
    memory: { ...memory, quoted: planned?.quoted ?? memory.quoted },
  };
}
