import type { Marks, Span } from './lines.ts';

const TOKEN = new RegExp(
  [
    String.raw`(?<lineBreak>\\\\(?=\s|$))`,
    String.raw`\\(?<escaped>[-*_+{}[\]|!?^~#()])`,
    String.raw`\{\{(?<code>.{1,500}?)\}\}(?!\})`,
    String.raw`\{(?<forced>[*_+-])\}`,
    String.raw`(?<hidden>\{(?:color|anchor)(?::[^{}]{0,80})?\}|\{\}|!(?=\S)[^!|]{1,200}\.(?:png|jpe?g|gif|svg|webp|bmp)(?:\|[^!]{0,200})?!)`,
    String.raw`\[(?<link>[^[\]]{1,1000})\]`,
    String.raw`(?<url>https?:\/\/[^\s|\]{*]*[\w/])`,
    String.raw`&#(?<entity>\d{2,4});`,
    '(?<mark>[*_+-])',
  ].join('|'),
  'gi',
);

const MARKS: Record<string, Marks> = { '*': { strong: true }, '+': { strong: true }, '-': { struck: true }, _: {} };
const WORD = /[\p{L}\p{N}]/u;

function linkSpans(inside: string, before: string): Span[] {
  if (inside.startsWith('~')) return [{ text: inside.startsWith('~accountid:') ? '@someone' : `@${inside.slice(1)}` }];
  if (/^(?:\^|mailto:)/.test(inside)) return [{ text: inside.replace(/^(?:\^|mailto:)/, '') }];
  const [label = '', target] = inside.split('|');
  if (/^https?:\/\//.test(label)) return [{ text: label }];
  const linked = target !== undefined && /[:/#^.]|-\d/.test(target) && !WORD.test(before);
  return linked ? wikiSpans(label) : [{ text: `[${inside}]` }];
}

function tokenSpans(token: RegExpExecArray, before: string): Span[] {
  const { lineBreak, escaped, code, hidden, link, entity } = token.groups ?? {};
  if (hidden) return [];
  if (lineBreak) return [{ text: '\n' }];
  if (link) return linkSpans(link, before);
  if (code) return [{ text: code.replace(/^\{\}|\{\}$/g, '').replace(/\\([^\w\s])/g, '$1'), code: true }];
  return [{ text: escaped ?? (entity ? String.fromCharCode(Number(entity)) : token[0]) }];
}

/** A mark counts only at the edge of a word, so `dry-run`, `--force`, `__init__` and `*.md` stay as they are. */
function edges(mark: string, before: string, after: string): { opens: boolean; closes: boolean } {
  const alone = before !== mark && after !== mark;
  return {
    opens: alone && !WORD.test(before) && before !== '/' && /[^\s./]/.test(after),
    closes: alone && !WORD.test(after) && /[^\s/]/.test(before),
  };
}

/** The inline markup of one line of Jira's wiki format. */
export function wikiSpans(line: string): Span[] {
  const spans: Span[] = [];
  const open = new Map<string, number>();
  let at = 0;
  for (const token of line.matchAll(TOKEN)) {
    spans.push({ text: line.slice(at, token.index) });
    at = token.index + token[0].length;
    const before = line.charAt(token.index - 1);
    const mark = token.groups?.mark ?? token.groups?.forced;
    if (!mark) {
      spans.push(...tokenSpans(token, before));
      continue;
    }
    const { opens, closes } = token.groups?.forced
      ? { opens: true, closes: true }
      : edges(mark, before, line.charAt(at));
    const start = open.get(mark);
    if (closes && start !== undefined) {
      for (const [index, span] of spans.slice(start).entries()) Object.assign(span, index ? MARKS[mark] : { text: '' });
      open.delete(mark);
      continue;
    }
    if (opens) open.set(mark, spans.length);
    spans.push({ text: mark });
  }
  return [...spans, { text: line.slice(at) }].filter((span) => span.text);
}
