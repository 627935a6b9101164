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

const NUMERALS: Record<string, number> = {
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
  seven: 7,
  eight: 8,
  nine: 9,
  ten: 10,
  twelve: 12,
  fifteen: 15,
  twenty: 20,
  thirty: 30,
  sixty: 60,
  ninety: 90,
};
/** What a program measures or counts. "Three buttons" needs no 3 in the code. */
const MEASURE = String.raw`(?=[ -](?:[a-z]+ )?(?:ms|(?:milli)?seconds?|minutes?|hours?|days?|weeks?|months?|years?|attempts|(?:re)?tries|times|failures|characters|digits|decimals?|[kmg]i?b)\b)`;
const SPELT = new RegExp(String.raw`(?<!\w-)\b(?:${Object.keys(NUMERALS).join('|')})${MEASURE}`, 'gi');
const ONE = /(?<=\b(?:than|after|within|least|most|lasts) )(?:an?|one)(?= (?:minute|hour|day|week|month|year)\b)/gi;

/** "Five attempts" as "5 attempts". */
export function withDigits(text: string): string {
  return text.replace(ONE, '1').replace(SPELT, (word) => String(NUMERALS[word.toLowerCase()]));
}

/** Whether the text gives this number as a value that code must hold. A lone digit is often a count or a label. */
export function statesNumber(text: string, number: string): boolean {
  if (number === '0' || number === '1') return false;
  const alone = String.raw`(?<![\w.#-])v?${number.replaceAll('.', '\\.')}(?!\.?\d)`;
  return new RegExp(number.length > 1 ? alone : alone + MEASURE, 'i').test(withDigits(text));
}

/** Other numbers that stand for `digits` of this unit. */
export function rescaled(digits: string, unit: string): string[] {
  const factors = SCALES.find(([pattern]) => pattern.test(unit))?.[1] ?? [];
  return factors.map((factor) => String(Math.round(Number(digits) * factor)));
}

/** "Gone" for 410, as in `HttpStatus.GONE`. */
export function statusName(digits: string): string | null {
  return STATUS_CODES[digits] ?? null;
}
