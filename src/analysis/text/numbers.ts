import { STATUS_CODES } from 'node:http';

/** Code often keeps a duration or a size in a smaller unit than a ticket does. */
const SCALES: [unit: RegExp, factors: number[]][] = [
  [/^(?:s|secs?|seconds?)$/i, [1000]],
  [/^(?:m|mins?|minutes?)$/i, [60, 60_000]],
  [/^(?:h|hrs?|hours?)$/i, [60, 3600, 3_600_000]],
  [/^(?:d|days?)$/i, [24, 86_400, 86_400_000]],
  [/^(?:k|kb|kib)$/i, [1000, 1024]],
  [/^(?:mb|mib)$/i, [1_000_000, 1024 * 1024]],
];

/** Other numbers that stand for `digits` of this unit. */
export function rescaled(digits: string, unit: string): string[] {
  const factors = SCALES.find(([pattern]) => pattern.test(unit))?.[1] ?? [];
  return factors.map((factor) => String(Number(digits) * factor));
}

/** "Gone" for 410, as in `HttpStatus.GONE`. */
export function statusName(digits: string): string | null {
  return STATUS_CODES[digits] ?? null;
}
