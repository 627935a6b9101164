import type { Block, Run } from './model.ts';

// A backslash cannot escape itself, and an escaped bar still splits a table's row, so those become entities.
// So do the colon of an address and of a smiley, and the bracket of an icon such as (x).
const AS_ENTITY = /[\\|&<]|:(?=\/\/|[()DPp]|-[()])|;(?=-?\))|\((?=[^()\s]{1,7}\))/g;
const AS_ESCAPE = /[*_+^~?{}[\]!]|(?<!&)#|(?<![\p{L}\p{N}])-|-(?![\p{L}\p{N}])/gu;

function escaped(text: string): string {
  return text.replace(AS_ENTITY, (sign) => `&#${sign.charCodeAt(0)};`).replace(AS_ESCAPE, '\\$&');
}

function inline(runs: readonly Run[]): string {
  const written = runs.map(({ text, style, href }) => {
    const words = escaped(text);
    if (href) return `[${words}|${href.replace(/[\s|[\]{}\\]/g, encodeURIComponent)}]`;
    if (!words || !style) return words;
    return style === 'strong' ? `*${words}*` : `{{${words}}}`;
  });
  return written.join('').replace(/^(h[1-6]|bq)\./, '$1&#46;');
}

function lines(block: Block): string[] {
  if (block.kind === 'paragraph') return [inline(block.runs)];
  if (block.kind === 'list') return block.items.map((runs) => `* ${inline(runs)}`);
  return [
    `||${block.header.join('||')}||`,
    ...block.rows.map((cells) => `|${cells.map((runs) => inline(runs) || ' ').join('|')}|`),
  ];
}

export function toWiki(blocks: readonly Block[]): string {
  return blocks.map((block) => lines(block).join('\n')).join('\n\n');
}
