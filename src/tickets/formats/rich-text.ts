import { isRecord } from '../json.ts';
import { readAdf } from './adf.ts';
import { type Line, plainText } from './lines.ts';
import { readMarkdown } from './markdown.ts';
import { readWiki } from './wiki.ts';

const WIKI = /^[ \t]{0,8}(?:h[1-6]\. |\|\|[^|\n]+\|\||\{(?:code|noformat|panel|color)[:}])/m;
const MARKDOWN = /^```|^\*\*\p{L}[^*\n]{0,80}\*\*|^#{2,4} \p{L}/mu;
const HTML = /<\/(?:p|div|h[1-6]|[uo]l|table)>|<br ?\/?>/i;

export function unixLines(text: string): string {
  return text.replace(/\r\n?|[\u0085\u2028\u2029\v\f]/g, '\n');
}

/** People paste Markdown into Jira and wiki markup into files, so clear signs of the other format win. */
export function readText(source: string, usual: 'markdown' | 'wiki'): Line[] {
  const text = unixLines(source);
  if (usual === 'markdown')
    return WIKI.test(text) && !/^(?:```|~~~|#{2,6} )/m.test(text) ? readWiki(text) : readMarkdown(text);
  const html = HTML.test(text.replace(/\{\{.{0,500}?\}\}/g, ''));
  const markdown = (html || MARKDOWN.test(text)) && !WIKI.test(text) && !/^ ?# .*\n ?## /m.test(text);
  return markdown ? readMarkdown(text) : readWiki(text);
}

/** The array that checklist apps store. Other arrays, such as a multi-select's options, hold no criteria. */
function checklistLine(entry: unknown): string[] {
  if (typeof entry === 'string') return [`- ${entry}`];
  if (!isRecord(entry) || 'self' in entry) return [];
  const name = entry.name ?? entry.text ?? entry.summary;
  if (typeof name !== 'string' || entry.isHeader === true) return [];
  // After ">>" comes the item's description.
  return [`- ${unixLines(name).split('\n>>')[0]?.replaceAll('\n', ' ')}`];
}

/** A Jira field's value: ADF, wiki markup or a checklist. */
export function readField(value: unknown): Line[] {
  if (typeof value === 'string') return readText(value, 'wiki');
  if (Array.isArray(value)) return readMarkdown(value.flatMap(checklistLine).join('\n'));
  if (!isRecord(value)) return [];
  if (Array.isArray(value.items)) return readField(value.items.filter(isRecord));
  const lines = readAdf(value);
  // An integration's HTML arrives as the text of plain paragraphs.
  const text = lines.every((line) => line.kind === 'text' && !line.spans[0]?.code) ? plainText(lines) : '';
  return text.startsWith('<') && HTML.test(text) ? readMarkdown(text) : lines;
}

/** The text of a checklist app's field, where `#` and `---` start a header and `>` a detail. */
export function readChecklist(value: unknown): Line[] {
  if (typeof value !== 'string') return readField(value);
  const lines = unixLines(value).split('\n');
  const items = lines.filter((line) => !/^\s*(?:#|---|>)/.test(line));
  return readMarkdown(items.map((line) => line.replace(/^(?:[-+~x*]!? )(?:\[[\w ]{0,20}\](?!\())?/, '- ')).join('\n'));
}
