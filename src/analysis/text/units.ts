export interface MeasureUnit {
  name: string;
  dimension: 'time' | 'money' | 'size' | 'share';
  /** In the smallest unit of its dimension. */
  size: number;
}

const DAY = 86_400_000;

const UNITS: [MeasureUnit, spellings: RegExp][] = (
  [
    ['milliseconds', 'time', 1, 'ms|msecs?|millis|milliseconds?'],
    ['seconds', 'time', 1000, 's|secs?|seconds?'],
    ['minutes', 'time', 60_000, 'mins?|minutes?'],
    ['hours', 'time', 3_600_000, 'h|hrs?|hours?'],
    ['days', 'time', DAY, 'days?'],
    ['weeks', 'time', 7 * DAY, 'weeks?'],
    ['months', 'time', 30.4 * DAY, 'months?'],
    ['years', 'time', 365 * DAY, 'years?'],
    ['cents', 'money', 1, 'cents?|pence|pennies|p|minor'],
    ['whole units of money', 'money', 100, '[$€£]|dollars?|euros?|usd|eur|gbp|chf'],
    ['bytes', 'size', 1, 'bytes?'],
    ['kB', 'size', 1024, 'ki?b|kilobytes?'],
    ['MB', 'size', 1024 ** 2, 'mi?b|megabytes?'],
    ['GB', 'size', 1024 ** 3, 'gi?b|gigabytes?'],
    ['basis points', 'share', 1, 'bps'],
    ['percent', 'share', 100, '%|percent|percentage|pct'],
  ] as const
).map(([name, dimension, size, spellings]) => [{ name, dimension, size }, new RegExp(`^(?:${spellings})$`, 'i')]);

export function unitNamed(word: string): MeasureUnit | null {
  return UNITS.find(([, spellings]) => spellings.test(word))?.[0] ?? null;
}

/** The unit that a name gives its value, as in `TIMEOUT_MS`, `ofDays` and `SECONDS_PER_DAY`, but not `MIN_AGE`. */
export function unitInName(name: string): MeasureUnit | null {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];
  const own = words.includes('per') ? words.slice(0, words.indexOf('per')) : words;
  // A time unit in the singular names a point in time, or is a unit itself.
  const units = own.filter((word) => !/^(?:.|min|second|minute|hour|day|week|month|year)$/.test(word)).map(unitNamed);
  return units.findLast((unit) => unit !== null) ?? null;
}

/** The units that a bare number in code may be in. */
export function unitsLike({ dimension }: MeasureUnit): MeasureUnit[] {
  return UNITS.map(([unit]) => unit).filter((unit) => unit.dimension === dimension);
}

/** Months and years differ in length, and a kilobyte is 1,000 or 1,024 bytes. */
export function isSameAmount(a: number, aUnit: MeasureUnit, b: number, bUnit: MeasureUnit): boolean {
  const rough = aUnit !== bUnit && (aUnit.dimension === 'size' || Math.max(aUnit.size, bUnit.size) > 7 * DAY);
  const tolerance = rough ? (aUnit.dimension === 'size' ? 0.075 : 0.025) : 1e-9;
  return aUnit.dimension === bUnit.dimension && Math.abs((a * aUnit.size) / (b * bUnit.size) - 1) <= tolerance;
}
