import { splitCode, visible } from './text.ts';

const BREAK = '\u200B';

/** Text that GitHub shows as it is: no markup, mention, backlink, autolink or emoji. */
export function plain(text: string): string {
  return visible(text)
    .replace(/[\\`*_[\]|~$]/g, '\\$&')
    .replace(/&/g, '&amp;')
    .replace(/</g, '&lt;')
    .replace(/>/g, '&gt;')
    .replace(/[@#]|GH-(?=\d)|:(?=[\w/+-])|www(?=\.)/gi, `$&${BREAK}`)
    .replace(/^(?=[-+=]|\d+[.)])/, BREAK);
}

const longestBackticks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** A code span outside a table, where a backslash before `|` would show. */
export function codeInProse(text: string): string {
  const inner = visible(text) || ' ';
  const longest = longestBackticks(inner);
  const fence = '`'.repeat(longest + 1);
  const gap = longest ? ' ' : '';
  return `${fence}${gap}${inner}${gap}${fence}`;
}

/** A code span that is safe in a table cell. */
export function code(text: string): string {
  const parted = visible(text).replace(/\\(?=\|)/g, `\\${BREAK}`);
  return codeInProse(parted.replaceAll('|', '\\|'));
}

/** A sentence of ours, in which backticks mark code. `decorate` may turn a name into a link. */
export function sentence(text: string, decorate: (name: string) => string = code): string {
  return splitCode(text)
    .map((part) => (part.isCode ? decorate(part.text) : plain(part.text)))
    .join('');
}

export function link(label: string, url: string | null): string {
  if (!url || !/^https?:\/\//.test(url)) return label;
  return `[${label}](${url.replace(/[\s()<>|\\]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, '0')}`)})`;
}

/** A code block whose fence no line of it can close. */
export function fenced(lines: readonly string[]): string {
  const text = lines.map(visible).join('\n');
  const fence = '`'.repeat(Math.max(2, longestBackticks(text)) + 1);
  return `${fence}\n${text}\n${fence}`;
}
