import type { Block, Run } from './model.ts';

interface AdfNode {
  type: string;
  content?: AdfNode[];
}

export interface AdfDocument extends AdfNode {
  version: 1;
}

function paragraph(runs: readonly Run[]): AdfNode {
  // ADF forbids an empty text node.
  const content = runs
    .filter(({ text }) => text)
    .map(({ text, style, href }) => {
      const marks = [...(style ? [{ type: style }] : []), ...(href ? [{ type: 'link', attrs: { href } }] : [])];
      return { type: 'text', text, ...(marks.length > 0 && { marks }) };
    });
  return { type: 'paragraph', content };
}

const holding = (type: string, runs: readonly Run[]): AdfNode => ({ type, content: [paragraph(runs)] });

function node(block: Block): AdfNode {
  if (block.kind === 'paragraph') return paragraph(block.runs);
  if (block.kind === 'list')
    return { type: 'bulletList', content: block.items.map((runs) => holding('listItem', runs)) };
  const header = block.header.map((text) => holding('tableHeader', [{ text }]));
  const rows = block.rows.map((cells) => cells.map((runs) => holding('tableCell', runs)));
  return { type: 'table', content: [header, ...rows].map((content) => ({ type: 'tableRow', content })) };
}

export function toAdf(blocks: readonly Block[]): AdfDocument {
  return { type: 'doc', version: 1, content: blocks.map(node) };
}
