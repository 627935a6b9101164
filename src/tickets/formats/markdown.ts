import MarkdownIt, { type Token } from 'markdown-it';
import { checkSize } from '../limits.ts';
import { readHtml } from './html.ts';
import { indentOf, LEVEL, type Line, withoutInvisibles } from './lines.ts';
import { escaped, inlineHtml } from './markdown-inline.ts';
import { stretches } from './stretches.ts';

// A block of HTML would swallow the Markdown that people type straight under a tag.
const parser = new MarkdownIt({ html: true }).disable('html_block');

const ONE_TILDE = /(?<!\S)~([^~\s](?:[^~\n]{0,500}[^~\s])?)~(?![\w~])/g;
const FOOTNOTE = /^\[\^\d{1,3}\]:.*|\[\^\d{1,3}\]/gm;
const INDENTED_PROSE = /^\s*(?:[-*+•]\s|\d+[.)]|<\/?[a-z]|\p{Lu}\p{L}*:? \p{L}+ )/u;
const MOST_REREADS = 3;

interface Source {
  lines: string[];
  closedTags: ReadonlySet<string>;
  /** How many code blocks around this text were read again as Markdown. */
  depth: number;
  indent: number;
}

function indentAt({ lines, indent }: Source, line: number): string {
  return `data-indent="${indent + indentOf((lines[line] ?? '').replace(/^(?: {0,3}> ?)+/, ''))}"`;
}

/** Each line starts with a break that tells its indent. A `<p>` would close the tags that were typed inside it. */
function paragraphHtml(lines: string[], first: number, source: Source): string {
  const start = (index: number): string => `<br ${indentAt(source, first + index)}${index > 0 ? ' data-joined' : ''}>`;
  return lines.map((line, index) => start(index) + line).join('');
}

function textHtml({ children, map }: Token, opener: Token | undefined, source: Source): string {
  const lines = inlineHtml(children ?? [], source.closedTags);
  const first = map?.[0] ?? 0;
  if (opener?.type === 'paragraph_open') return paragraphHtml(lines, first, source);
  if (opener?.type !== 'heading_open') return lines.join(' ');
  // Dashes under a paragraph underline only its last line, and under a sentence they are a rule.
  const title = lines.at(-1) ?? '';
  if (opener.markup === '-' && title.split(' ').length > 5) return `${paragraphHtml(lines, first, source)}<hr>`;
  return `${paragraphHtml(lines.slice(0, -1), first, source)}<${opener.tag}>${title}</${opener.tag}>`;
}

/** In mail and plain text, an indented block is more often a list or a scenario than code. */
function codeHtml({ type, info, content }: Token, source: Source): string {
  const indented = type === 'code_block';
  const prose = indented ? INDENTED_PROSE.test(content) : info === '[tasklist]';
  if (!prose || source.depth >= MOST_REREADS) return `<pre>${escaped(content)}</pre>`;
  return htmlOf(content, { ...source, depth: source.depth + 1, indent: source.indent + (indented ? LEVEL : 0) });
}

function htmlOf(markdown: string, outer: Omit<Source, 'lines'>): string {
  const source = { ...outer, lines: markdown.split('\n') };
  const tokens = parser.parse(markdown, {});
  const quotes: string[] = [];
  const parts = tokens.map((token, index) => {
    const { type, tag, nesting } = token;
    const line = token.map?.[0] ?? 0;
    if (type === 'inline') return textHtml(token, tokens[index - 1], source);
    if (type === 'fence' || type === 'code_block') return codeHtml(token, source);
    if (type === 'list_item_open') return `<li ${indentAt(source, line)} value="${token.info}">`;
    if (type === 'blockquote_close') return quotes.pop();
    if (type === 'blockquote_open') {
      const alert = /^>\s*\[!\w+\]/.test(source.lines[line] ?? '');
      quotes.push(alert ? '</details>' : '</blockquote>');
      return alert ? '<details title="Note">' : '<blockquote>';
    }
    if (/^(?:paragraph|heading)_/.test(type)) return '';
    return nesting < 0 ? `</${tag}>` : `<${tag}>`;
  });
  return parts.join('');
}

/** GitHub's Markdown with any HTML in it, and plain text, which reads the same way. */
export function readMarkdown(text: string): Line[] {
  checkSize(text);
  const parts = stretches(withoutInvisibles(text));
  const prose = parts.filter(({ kind }) => kind === 'prose');
  // GitHub knows two things that the parser does not.
  for (const part of prose) part.text = part.text.replace(ONE_TILDE, '~~$1~~').replace(FOOTNOTE, '');
  const closings = prose.flatMap((part) => part.text.match(/(?<=<\/)[a-z\d]{1,10}(?=>)/gi) ?? []);
  const closedTags = new Set(closings.map((name) => name.toLowerCase()));
  return readHtml(htmlOf(parts.map((part) => part.text).join(''), { closedTags, depth: 0, indent: 0 }));
}
