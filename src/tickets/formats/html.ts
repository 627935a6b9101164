import { Parser } from 'htmlparser2';
import { checkLimit } from '../limits.ts';
import { LEVEL, type Line, type Marks, paragraph, rawText, type Span, type TextLine } from './lines.ts';

interface Element {
  name: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

const tagged = (tags: string, marks: Marks): [string, Marks][] => tags.split(' ').map((tag) => [tag, marks]);

const INLINE = new Map([
  ...tagged('b strong', { strong: true }),
  ...tagged('s del strike', { struck: true }),
  ...tagged('code tt', { code: true }),
  ...tagged('a em i u ins kbd span font sub sup mark small label input img', {}),
]);
const HIDDEN = new Set(['head', 'style', 'script']);
const BLOCK = /^(?:h[1-6]|p|div|[uo]l|li|pre|blockquote|details|summary|t(?:able|head|body|foot|[rhd])|html|body)$/;

/** Whether people format text with this tag. Others, as in `List<Loan>`, are their own words. */
export const isFormattingTag = (name: string): boolean => INLINE.has(name) || HIDDEN.has(name) || BLOCK.test(name);

function parse(html: string): Element {
  const root: Element = { name: 'body', attributes: {}, children: [] };
  const open = [root];
  let nodes = 0;
  new Parser({
    onopentag(name, attributes) {
      const element = { name, attributes, children: [] };
      open.at(-1)?.children.push(element);
      // A level of a list is two elements deep.
      checkLimit('nesting', Math.floor(open.push(element) / 2) - 1);
      checkLimit('nodes', ++nodes);
    },
    onclosetag: () => open.pop(),
    ontext: (text) => open.at(-1)?.children.push(text),
  }).end(html);
  return root;
}

const textInside = (node: Element | string): string =>
  typeof node === 'string' ? node : node.name === 'br' ? '\n' : node.children.map(textInside).join('');

function rowOf({ children }: Element): Line {
  const cells = children.filter((child) => typeof child !== 'string').filter(({ name }) => /^t[hd]$/.test(name));
  return { kind: 'row', header: cells.every(({ name }) => name === 'th'), cells: cells.map((td) => linesIn(td, 0)) };
}

function headingOf(element: Element, level: number): Line {
  const spans = linesIn(element, 0).flatMap((line) => ('spans' in line ? [{ text: '\n' }, ...line.spans] : []));
  return { kind: 'heading', level, spans: spans.slice(1) };
}

/** The lines of a block that is more than a wrapper around text. */
function structureOf(element: Element, indent: number, parent: string): Line[] | undefined {
  const { name, attributes } = element;
  if (HIDDEN.has(name)) return [];
  if (name === 'hr') return [{ kind: 'rule' }];
  if (name === 'pre') return [{ kind: 'code', text: textInside(element).replace(/^\n|\n$/g, '') }];
  if (name === 'tr') return [rowOf(element)];
  if (name === 'li') return linesIn(element, indent, parent === 'ol' ? 'number' : 'bullet');
  if (name === 'blockquote') return [{ kind: 'quote', lines: linesIn(element, indent) }];
  if (name === 'details') return [{ kind: 'box', title: attributes.title ?? '', lines: linesIn(element, indent) }];
  return /^(?:h[1-6]|summary)$/.test(name) ? [headingOf(element, Number(name[1]) || 6)] : undefined;
}

/** `data-indent` is the indent in the Markdown source, where people nest by eye and not by CommonMark's rules. */
function linesIn(block: Element, margin: number, marker?: TextLine['marker']): Line[] {
  const lines: Line[] = [];
  const typedIndent = block.attributes['data-indent'];
  const markerIndent = margin + Number(typedIndent ?? 0);
  const inner = marker && typedIndent === undefined ? margin + LEVEL : margin;
  let spans: Span[] = [];
  let start = { indent: inner, joined: false };

  function endLine(): void {
    if (rawText(spans).trim()) {
      const opens = marker !== undefined && lines.length === 0;
      const found = opens ? paragraph(spans, markerIndent, marker) : paragraph(spans, start.indent);
      if (found[0]) found[0].joined = start.joined && !opens;
      if (found[0] && opens) found[0].number = block.attributes.value || undefined;
      for (const line of found) lines.push(line);
    }
    [spans, start] = [[], { indent: inner, joined: false }];
  }

  function visit(node: Element | string, parent: string, marks: Marks): void {
    if (typeof node === 'string') spans.push({ ...marks, text: node.replace(/[ \t\n]+/g, ' ') });
    else if (node.name === 'br' && node.attributes['data-indent'] === undefined) spans.push({ text: '\n' });
    else if (node.name === 'br') {
      endLine();
      start = { indent: inner + Number(node.attributes['data-indent']), joined: 'data-joined' in node.attributes };
    } else if (INLINE.has(node.name))
      for (const child of node.children) visit(child, parent, { ...marks, ...INLINE.get(node.name) });
    else {
      endLine();
      // A heading in a list item is only that item's text.
      const structure = marker && /^h\d/.test(node.name) ? undefined : structureOf(node, inner, parent);
      if (!structure) for (const child of node.children) visit(child, node.name, marks);
      endLine();
      if (structure && marker && lines.length === 0) lines.push(...paragraph([], markerIndent, marker));
      for (const line of structure ?? []) lines.push(line);
    }
  }

  for (const child of block.children) visit(child, block.name, {});
  endLine();
  return marker && lines.length === 0 ? paragraph([], markerIndent, marker) : lines;
}

export function readHtml(html: string): Line[] {
  return linesIn(parse(html), 0);
}
