import type { Queue } from '../domain/queue.ts';
import type { Enqueue } from '../domain/work.ts';

/** Sweeps share one turn in the queue, so that a large installation's sweep delays nobody's push, not even its own. */
export function enqueueOn(queue: Queue): Enqueue {
  return (kind, subject, note, delaySeconds) => {
    const upkeep = kind === 'routine' || kind === 'sweep';
    const group = upkeep ? 'upkeep' : String(note.installation ?? 'jira');
    return queue.add({ key: `${kind}:${subject}`, group }, { note, delaySeconds });
  };
}
