import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition and gives its value. The limit is only there to end a test that hangs. */
export async function until(condition, describe = () => String(condition), limitSeconds = 90) {
  const deadline = Date.now() + limitSeconds * 1000;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${describe()}`);
    await sleep(15);
  }
}
