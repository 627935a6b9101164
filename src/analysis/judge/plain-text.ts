/** On one line, without control or invisible characters, and with single spaces. */
export function flattened(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

export function lowerCaseWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A model's words for a report: one bounded line in which every code span closes. */
export function sentenceOf(text: string, longest: number): string {
  const characters = [...flattened(text)];
  const line = characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : characters.join('');
  return line.split('`').length % 2 === 0 ? line.replaceAll('`', '') : line;
}
