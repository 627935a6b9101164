import type { Dispatcher } from '../dispatcher.ts';
import type { QueueSettings } from '../settings.ts';

/** Gives a turn at once for a job that this process added. Delayed jobs, and other processes', are caught up with. */
export function localDispatcher({ concurrency }: QueueSettings): Dispatcher {
  let takeTurn: (() => Promise<void>) | null = null;
  let waiting = 0;
  let running = 0;

  function dispatch(): void {
    while (takeTurn && waiting > 0 && running < concurrency) {
      waiting--;
      running++;
      void takeTurn().then(() => {
        running--;
        // SQLite answers without yielding, so a long backlog would otherwise shut out requests and timers.
        setImmediate(dispatch);
      });
    }
  }

  async function stop(): Promise<void> {
    takeTurn = null;
  }

  return {
    catchUpMs: 100,
    announce(delaysMs) {
      if (!takeTurn) return;
      waiting += delaysMs.filter((delay) => delay === 0).length;
      setImmediate(dispatch);
    },
    async catchUp(due) {
      waiting = Math.max(waiting, due);
      dispatch();
    },
    async start(take) {
      takeTurn = take;
    },
    stop,
    close: stop,
  };
}
