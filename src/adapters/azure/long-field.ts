import { readHtml } from '../../tickets/formats/html.ts';
import { type Line, plainText } from '../../tickets/formats/lines.ts';
import { readText, unixLines } from '../../tickets/formats/rich-text.ts';
import { checkSize } from '../../tickets/limits.ts';

const TAG = /<\/?(?:div|p|br|[uo]l|li|h[1-6]|table|span|b|strong|pre)\b[^<>]{0,2000}>/i;
const TYPED_MARKDOWN = /`[^`<>\n]{1,200}`|\*\*\p{L}[^*<>\n]{0,200}\*\*/u;

/** Azure stores `<` and `&` as entities even inside code, where Markdown would leave them as they are. */
function decodeInCode(markdown: string): string {
  return markdown.replace(/`[^`\n]{1,500}`/g, (code) =>
    code.replace(/&#?\w{2,8};/g, (entity) => plainText(readHtml(entity)) || ' '),
  );
}

/** A field is HTML unless it is marked as Markdown. People and tools write Markdown into HTML fields too. */
export function readLongField(value: string, format: string | undefined): Line[] {
  checkSize(value);
  const isHtml = format?.toLowerCase() !== 'markdown' && TAG.test(value) && !TYPED_MARKDOWN.test(value);
  return isHtml ? readHtml(unixLines(value)) : readText(decodeInCode(value), 'markdown');
}
