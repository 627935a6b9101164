import { checkLimit } from '../limits.ts';

const SIGNS = '[]*_~`';
const FIRST_STAND_IN = 0x10;
const MOST_SIGNS = 1000;

const CONTAINER = /[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]|\[\^[^\]\s]{1,100}\]:)/gy;
const STARTS_BLOCK = /^(?:\s*$| {0,3}(?:[-*+]|1[.)]|#{1,6}) +\S)/;
const NUMBERED = /^\d{1,3}[.)] +\S/;
const FENCE = /^[ \t>]{0,40}(?:`{3,}|~{3,})[^`~]{0,100}$/;

/**
 * The Markdown parser takes quadratic time over the signs of one paragraph, and recurses into every quote and list.
 * A paragraph with so many signs is a pasted log, so the rest of them pass as control characters, which no input keeps.
 */
export function guarded(markdown: string): string {
  let [signs, numbered] = [0, false];
  const lines = markdown.split('\n').map((line) => {
    // A long rule of dashes or stars is no nesting.
    if (/[^-\s]/.test(line) && /[^*\s]/.test(line)) checkLimit('nesting', line.match(CONTAINER)?.length ?? 0);
    if (FENCE.test(line)) return line;
    if (STARTS_BLOCK.test(line)) [signs, numbered] = [0, NUMBERED.test(line)];
    else if (numbered && NUMBERED.test(line)) signs = 0;
    return line.replace(/[[\]*_~`]/g, (sign) =>
      ++signs > MOST_SIGNS ? String.fromCharCode(FIRST_STAND_IN + SIGNS.indexOf(sign)) : sign,
    );
  });
  return lines.join('\n');
}

/** Puts back the signs that `guarded` hid. */
export function restored(text: string): string {
  return text.replace(/\p{Cc}/gu, (sign) => SIGNS[sign.charCodeAt(0) - FIRST_STAND_IN] ?? sign);
}
