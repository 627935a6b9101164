import { isRecord } from '../json.ts';
import { checkLimit } from '../limits.ts';
import { LEVEL, type Line, paragraph, type Span, type TextLine } from './lines.ts';

type Node = Record<string, unknown>;

const records = (value: unknown): Node[] => (Array.isArray(value) ? value.filter(isRecord) : []);

function attribute(node: Node, name: string): string {
  const value = isRecord(node.attrs) ? node.attrs[name] : undefined;
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function dayOf(timestamp: string): string {
  const date = new Date(Number(timestamp));
  return Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 10);
}

const INLINE = new Map<unknown, (node: Node) => string>([
  ['text', (node) => (typeof node.text === 'string' ? node.text.replace(/\r\n?/g, '\n') : '')],
  ['hardBreak', () => '\n'],
  ['mention', (node) => attribute(node, 'text') || '@someone'],
  ['emoji', (node) => attribute(node, 'text') || attribute(node, 'shortName')],
  ['status', (node) => attribute(node, 'text')],
  ['date', (node) => dayOf(attribute(node, 'timestamp'))],
  ['inlineCard', (node) => attribute(node, 'url')],
  ['inlineExtension', (node) => attribute(node, 'text')],
  ['mediaInline', () => ''],
  ['placeholder', () => ''],
]);

function inline(node: Node): Span[] {
  const text = INLINE.get(node.type)?.(node);
  if (text === undefined) return records(node.content).flatMap(inline);
  const marks = records(node.marks).map((mark) => mark.type);
  const strong = marks.includes('strong') || marks.includes('underline');
  return [{ text, strong, code: marks.includes('code'), struck: marks.includes('strike') }];
}

const holdsText = (node: Node): boolean => records(node.content).some((child) => INLINE.has(child.type));

function item(node: Node, indent: number, marker: TextLine['marker']): Line[] {
  const box = /taskItem$/i.test(String(node.type)) ? [{ text: '[ ] ' }] : [];
  if (holdsText(node)) return paragraph([...box, ...inline(node)], indent, marker);
  const content = records(node.content);
  const lead = content[0]?.type === 'paragraph' ? content.shift() : undefined;
  return [...paragraph([...box, ...(lead ? inline(lead) : [])], indent, marker), ...blocks(content, indent + LEVEL)];
}

function block(node: Node, indent: number): Line[] {
  const content = records(node.content);
  switch (node.type) {
    case 'heading':
      return [{ kind: 'heading', level: Number(attribute(node, 'level')) || 1, spans: inline(node) }];
    case 'codeBlock':
      return [{ kind: 'code', text: inline(node).reduce((text, span) => text + span.text, '') }];
    case 'rule':
      return [{ kind: 'rule' }];
    case 'bulletList':
    case 'orderedList':
    case 'taskList':
      // A nested task list is a sibling of its parent item.
      return content.flatMap((child) =>
        String(child.type).endsWith('List')
          ? block(child, indent + LEVEL)
          : item(child, indent, node.type === 'orderedList' ? 'number' : 'bullet'),
      );
    case 'tableRow': {
      const header = content.every((cell) => cell.type === 'tableHeader');
      return [{ kind: 'row', header, cells: content.map((cell) => block(cell, 0)) }];
    }
    case 'decisionList':
      return [{ kind: 'box', title: '', lines: content.flatMap((child) => item(child, indent, 'bullet')) }];
    case 'blockquote':
      return [{ kind: 'quote', lines: blocks(content, indent) }];
    case 'panel':
    case 'expand':
    case 'nestedExpand':
    case 'layoutColumn':
      return [{ kind: 'box', title: attribute(node, 'title'), lines: blocks(content, indent) }];
    case 'mediaSingle':
    case 'mediaGroup':
      return [];
    default:
      return holdsText(node) || INLINE.has(node.type) ? paragraph(inline(node), indent) : blocks(content, indent);
  }
}

function blocks(nodes: Node[], indent: number): Line[] {
  return nodes.flatMap((node) => block(node, indent));
}

function checkLimits(doc: Node): void {
  let [nodes, characters] = [0, 0];
  const visit = (node: Node, depth: number): void => {
    // A level of a list is two nodes deep.
    checkLimit('nesting', Math.floor(depth / 2) - 1);
    checkLimit('nodes', ++nodes);
    characters += INLINE.get(node.type)?.(node).length ?? attribute(node, 'title').length;
    checkLimit('characters', characters);
    for (const child of records(node.content)) visit(child, depth + 1);
  };
  visit(doc, 0);
}

/** Atlassian Document Format. Unknown nodes are read through, since Atlassian keeps adding some. */
export function readAdf(doc: Node): Line[] {
  checkLimits(doc);
  return block(doc, 0);
}
