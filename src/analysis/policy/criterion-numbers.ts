const LIST = /^(all\b|#?\d{1,6}(?:\s*,\s*#?\d{1,6}){0,200})(?:[\s:,.]+(.*))?$/i;

/** Reads `3`, `1,3` or `all` at the start of a command's text, and the words that follow. Null if it is none of them. */
export function readNumbers(rest: string, count: number): { numbers: number[]; why: string } | null {
  const [, list = '', why = ''] = LIST.exec(rest) ?? [];
  // "1 2", "1.5" and "1, 2x" are refused, rather than read as criterion 1 with a reason.
  if (!list || /^(?:\.\d|\s*,\s*#?\d|[\s#\d]*\d$)/.test(rest.slice(list.length))) return null;
  const listed = list.match(/\d+/g)?.map(Number) ?? Array.from({ length: count }, (_, index) => index + 1);
  const numbers = [...new Set(listed)];
  return numbers.length > 0 && numbers.every((number) => number >= 1 && number <= count) ? { numbers, why } : null;
}
