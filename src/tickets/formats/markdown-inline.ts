import type { Token } from 'markdown-it';
import { isFormattingTag } from './html.ts';

export const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** CommonMark sees emphasis in `__init__`, `a*b*c` and `src/*.ts, docs/*.md`. Their authors did not mean it. */
function isLiteral(tokens: Token[], open: number, close: number): boolean {
  const textAt = (index: number): string => (tokens[index]?.type === 'text' ? tokens[index].content : '');
  const [first, last] = [textAt(open + 1), textAt(close - 1)];
  if (/\w/.test(textAt(open - 1).slice(-1)) && /^\w/.test(textAt(close + 1))) return true;
  if (tokens[open]?.markup.startsWith('*')) return /^[./]/.test(first) || last.endsWith('/');
  return tokens[open]?.markup === '__' && close === open + 2 && /^[a-z][a-z\d_]*$/.test(first);
}

function literalSigns(tokens: Token[]): Set<number> {
  const literal = new Set<number>();
  const opened: number[] = [];
  for (const [index, { tag, nesting }] of tokens.entries()) {
    if (tag !== 'em' && tag !== 'strong') continue;
    if (nesting > 0) opened.push(index);
    const open = nesting > 0 ? undefined : opened.pop();
    if (open !== undefined && isLiteral(tokens, open, index)) literal.add(open).add(index);
  }
  return literal;
}

/** A tag that the text never closes, such as `<id>` or `<table>`, is only mentioned. */
function isMarkup(html: string, closedTags: ReadonlySet<string>): boolean {
  const name = /^<\/?([a-z\d]*)/i.exec(html)?.[1]?.toLowerCase() ?? '';
  if (name === 'li') return ['li', 'ul', 'ol'].some((tag) => closedTags.has(tag));
  if (/^<(?:!doctype|(?:img|input|meta|link)\s.*=)/is.test(html)) return true;
  return name === 'br' || name === 'hr' || (isFormattingTag(name) && closedTags.has(name));
}

/** The HTML of each source line of a paragraph. */
export function inlineHtml(tokens: Token[], closedTags: ReadonlySet<string>): string[] {
  const literal = literalSigns(tokens);
  const parts = tokens.map(({ type, tag, nesting, content, markup }, index) => {
    if (literal.has(index)) return markup;
    if (type === 'softbreak' || type === 'hardbreak') return '\n';
    if (nesting !== 0) return nesting > 0 ? `<${tag}>` : `</${tag}>`;
    if (type === 'image') return '';
    const text = content.replaceAll('\n', ' ');
    if (type === 'code_inline') return `<code>${escaped(text)}</code>`;
    return type === 'html_inline' && isMarkup(text, closedTags) ? text : escaped(text);
  });
  return parts.join('').split('\n');
}
