import type { SourceText } from '../../source-text.ts';

export const textBefore = (source: SourceText, offset: number): string =>
  source.text.slice(Math.max(0, offset - 120), offset);

const TOKEN = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`?|=>|[()[\]{}<>=:;]/g;

/** The offset after the first of these tokens that is outside all brackets, strings and comments, or -1. */
function afterToken(text: string, ...wanted: string[]): number {
  let depth = 0;
  let angles = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (')]}'.includes(token)) depth--;
    if (depth === 0 && angles === 0 && wanted.includes(token)) return index + token.length;
    if ('([{'.includes(token)) depth++;
    if (depth === 0 && token === '<') angles++;
    if (depth === 0 && token === '>') angles--;
  }
  return -1;
}

/** The value in the text that follows a name: after `=`, or after `:` in an object literal. */
export function valueAfter(rest: string, separator: '=' | ':'): string {
  const start = afterToken(rest, separator);
  return start < 0 ? '' : rest.slice(start).trimStart();
}

export function isFunctionValue(value: string): boolean {
  const text = value.replace(/^async\b\s*(?!\s|=>)/, '');
  if (/^(?:function\b|[\p{L}\p{N}_$]+\s*=>)/u.test(text)) return true;
  if (!/^(?:\(|<[^(]{1,400}\()/.test(text)) return false;
  const end = afterToken(text, ')');
  return end > 0 && /^\s*(?:=>|:)/.test(text.slice(end));
}
