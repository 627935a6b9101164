import { setTimeout as sleep } from 'node:timers/promises';

export type Pace = (key: string) => Promise<void>;

/** Gives the callers of each key their turns `intervalSeconds` apart, the first at once. Idle keys hold no memory. */
export function createPace(intervalSeconds: number): Pace {
  const nextTurns = new Map<string, number>();
  return async (key) => {
    const now = performance.now();
    for (const [other, turn] of nextTurns) if (turn <= now) nextTurns.delete(other);
    const turn = nextTurns.get(key) ?? now;
    nextTurns.set(key, turn + intervalSeconds * 1000);
    if (turn > now) await sleep(turn - now);
  };
}
