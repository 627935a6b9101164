/** The longest that one call to Redis or SQLite may take. A webhook must be answered within five seconds. */
export const CALL_LIMIT_MS = 4000;

/** Waits until the work has ended, well or badly, or the time is up, and leaves no timer behind. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await Promise.race([work.catch(() => {}), timeUp]);
  clearTimeout(timer);
}

/** Whole milliseconds, safe to store whatever a header or a setting held: from none to ten years. */
export function toMs(seconds: number): number {
  return seconds > 0 ? Math.ceil(Math.min(seconds, 10 * 365 * 86_400) * 1000) : 0;
}
