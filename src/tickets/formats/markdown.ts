import type { Delete, Emphasis, Heading, ListItem, Nodes, Paragraph, Strong } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { checkLimit, checkSize } from '../limits.ts';
import { BREAK, FOLD, UNFOLD, withoutHtml } from './html.ts';
import {
  indentOf,
  type Line,
  type Marks,
  paragraph,
  rawText,
  type Span,
  splitAtBreaks,
  type TextLine,
  visible,
} from './lines.ts';
import { guarded, restored } from './markdown-guard.ts';

// HTML is rewritten beforehand, a bare address is text anyway, and check boxes are read as in the other formats.
const UNUSED = ['htmlFlow', 'htmlText', 'emailAutolink', 'protocolAutolink', 'wwwAutolink', 'tasklistCheck'];
const OPTIONS = {
  extensions: [gfm(), { disable: { null: UNUSED } }],
  mdastExtensions: gfmFromMarkdown().filter((extension) => !extension.transforms),
};

const MARKS = { emphasis: {}, strong: { strong: true }, delete: { struck: true } };

interface Source {
  text: string;
  lines: string[];
  depth: number;
}

/** CommonMark sees emphasis in `__init__`, `a*b*c` and `src/*.ts, docs/*.md`. Their authors did not mean it. */
function isLiteral(node: Delete | Emphasis | Strong, source: string): boolean {
  const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
  const written = source.slice(start, end);
  // One tilde also writes a range, as in 1~5.
  if (node.type === 'delete') return written[1] !== '~' && /\S/.test(source.charAt(start - 1));
  const inWord = /\w/.test(source.charAt(start - 1)) && /\w/.test(source.charAt(end));
  return /^__[a-z][a-z\d_]*$/.test(written) || /^\*+[./]|\/\*+$/.test(written.slice(0, 500)) || inWord;
}

function inline(node: Nodes, source: Source, marks: Marks = {}, depth = 0): Span[] {
  checkLimit('nesting', depth);
  if (node.type === 'text') return [{ ...marks, text: restored(node.value) }];
  if (node.type === 'inlineCode') return [{ ...marks, code: true, text: restored(node.value).replaceAll('\n', ' ') }];
  if (node.type === 'break') return [{ text: '\n' }];
  if (!('children' in node)) return [];
  const inside = (more: Marks): Span[] =>
    node.children.flatMap((child) => inline(child, source, { ...marks, ...more }, depth + 1));
  if (node.type !== 'emphasis' && node.type !== 'strong' && node.type !== 'delete') return inside({});
  if (!isLiteral(node, source.text)) return inside(MARKS[node.type]);
  const sign = source.text.charAt(node.position?.start.offset ?? 0).repeat(node.type === 'strong' ? 2 : 1);
  return [{ ...marks, text: sign }, ...inside({}), { ...marks, text: sign }];
}

const withBreaks = (spans: Span[]): Span[] =>
  spans.map((span) => ({ ...span, text: span.text.replaceAll(BREAK, '\n') }));

/** Indents are taken from the source, because people nest by eye and not by CommonMark's rules. */
function indentAt(source: Source, line: number): number {
  return indentOf((source.lines[line - 1] ?? '').replace(/^(?: {0,3}> ?)+/, ''));
}

function textLines(node: Paragraph | Heading, source: Source, marker?: TextLine['marker']): TextLine[] {
  const first = node.position?.start.line ?? 1;
  return splitAtBreaks(inline(node, source)).flatMap((spans, index) => {
    if (rawText(spans) === FOLD || rawText(spans) === UNFOLD) return [{ kind: 'text', spans, indent: 0 }];
    const lines = paragraph(withBreaks(spans), indentAt(source, first + index), index === 0 ? marker : undefined);
    if (lines[0]) lines[0].joined = index > 0;
    return lines;
  });
}

function heading(node: Heading, source: Source): Line[] {
  const { start, end } = node.position ?? {};
  if (start?.line === end?.line)
    return [{ kind: 'heading', level: node.depth, spans: withBreaks(inline(node, source)) }];
  // Dashes under a paragraph underline only its last line, and under a sentence they are a rule.
  const lines = textLines(node, source);
  const spans = lines.at(-1)?.spans ?? [];
  if (node.depth === 2 && rawText(spans).split(' ').length > 5) return [...lines, { kind: 'rule' }];
  return [...lines.slice(0, -1), { kind: 'heading', level: node.depth, spans }];
}

function item(node: ListItem, source: Source, marker: TextLine['marker']): Line[] {
  const [lead, ...rest] = node.children;
  const indent = indentAt(source, node.position?.start.line ?? 1);
  if (lead?.type === 'paragraph') return [...textLines(lead, source, marker), ...blocks(rest, source)];
  if (lead?.type === 'heading') return [...textLines(lead, source, marker), ...blocks(rest, source)];
  return [{ kind: 'text', spans: [], indent, marker }, ...blocks(node.children, source)];
}

function block(node: Nodes, source: Source): Line[] {
  switch (node.type) {
    case 'paragraph':
      return textLines(node, source);
    case 'heading':
      return heading(node, source);
    case 'thematicBreak':
      return [{ kind: 'rule' }];
    case 'list':
      return node.children.flatMap((child) => item(child, source, node.ordered ? 'number' : 'bullet'));
    case 'table':
      return node.children.map((row, index) => ({
        kind: 'row',
        header: index === 0,
        cells: row.children.map((cell) => paragraph(withBreaks(inline(cell, source)), 0)),
      }));
    case 'code': {
      if (node.lang === '[tasklist]' && source.depth === 0) return parse(node.value, 1);
      // In mail and plain text, an indented block is more often a list or a scenario than code.
      const fenced = /^\s*(?:```|~~~)/.test(source.text.slice(node.position?.start.offset, node.position?.end.offset));
      const prose = !fenced && /^\s*(?:[-*+•]\s|\d+[.)]|\p{Lu}\p{L}*:? \p{L}+ )/u.test(node.value);
      if (!prose || source.depth > 2) return [{ kind: 'code', text: restored(node.value) }];
      const lines = parse(node.value, source.depth + 1);
      return lines.map((line) => (line.kind === 'text' ? { ...line, indent: line.indent + 4 } : line));
    }
    case 'blockquote':
      return /^>\s*\[!\w+\]/.test(source.lines[(node.position?.start.line ?? 1) - 1] ?? '')
        ? [{ kind: 'box', title: 'Note', lines: blocks(node.children, source) }]
        : [{ kind: 'quote', lines: blocks(node.children, source) }];
    default:
      return [];
  }
}

function blocks(nodes: readonly Nodes[], source: Source): Line[] {
  return nodes.flatMap((node) => block(node, source));
}

function parse(markdown: string, depth: number): Line[] {
  const text = guarded(markdown);
  return blocks(fromMarkdown(text, OPTIONS).children, { text, lines: text.split('\n'), depth });
}

function foldDetails(lines: Line[]): Line[] {
  const root: Line[] = [];
  const open: Line[][] = [];
  for (const line of lines) {
    const text = line.kind === 'text' ? rawText(line.spans) : '';
    const into = open.at(-1) ?? root;
    if (text === UNFOLD) open.pop();
    else if (text !== FOLD) into.push(line);
    else {
      const inside: Line[] = [];
      into.push({ kind: 'box', title: '', lines: inside });
      checkLimit('nesting', open.push(inside));
    }
  }
  return root;
}

/** GitHub's Markdown, and plain text, which reads the same way. */
export function readMarkdown(text: string): Line[] {
  checkSize(text);
  return foldDetails(parse(withoutHtml(visible(text)), 0));
}
