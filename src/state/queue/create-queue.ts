import type { Log } from '../../domain/log.ts';
import type { Queue } from '../../domain/queue.ts';
import { toMs } from '../backend/timing.ts';
import type { Dispatcher } from './dispatcher.ts';
import { groupCommit } from './group-commit.ts';
import type { Entry, Ledger } from './ledger.ts';
import type { QueueSettings } from './settings.ts';
import { Worker } from './worker.ts';

export function createQueue(ledger: Ledger, dispatcher: Dispatcher, settings: QueueSettings, log: Log): Queue {
  const adds = groupCommit(async (entries: Entry[]) => {
    const results = await ledger.add(entries);
    dispatcher.announce(results.filter((result) => typeof result === 'number'));
    return results;
  });
  let worker: Worker | undefined;
  let closing: Promise<void> | undefined;

  return {
    async add({ key, group }, { note, delaySeconds = 0 } = {}) {
      const result = await adds.submit({ key, group, note: JSON.stringify(note) ?? null, delayMs: toMs(delaySeconds) });
      if (result instanceof Error) throw result;
    },
    async work(handle) {
      if (worker || closing) throw new Error('a queue takes one handler, before it is closed');
      worker = new Worker(ledger, dispatcher, handle, settings, log);
      await worker.start();
    },
    depth: () => ledger.depth(),
    close() {
      closing ??= (async () => {
        await worker?.stop();
        await adds.settled();
        await dispatcher.close();
      })();
      return closing;
    },
  };
}
