export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 86_400;

/** GitHub keeps deliveries this long, and a pull request is "recently active" for as long. */
export const RECENT_SECONDS = 3 * DAY_SECONDS;

export function secondsAgo(seconds: number): string {
  return new Date(Date.now() - seconds * 1000).toISOString();
}
