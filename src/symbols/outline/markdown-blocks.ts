import type { TextDocument } from 'vscode-languageserver-textdocument';
import { lineOf } from '../positions.ts';

/** A heading or a paragraph, by its first and last line. */
export interface MarkdownBlock {
  /** From 1 to 6, or 0 for a paragraph. */
  level: number;
  first: number;
  last: number;
}

const FENCE = /^ {0,3}(?:(`{3,})(?=[^`]*$)|(~{3,}))/;
const ATX = /^ {0,3}(#{1,6})(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)$/;
const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})$/;
const CONTAINER = /^ {0,3}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])/;

/** The test for the last line of the code, comment or front matter that this line opens. */
function verbatimEnd(text: string, line: number): ((text: string) => boolean) | null {
  if (line === 0 && (text === '---' || text === '+++')) return (next) => next === text;
  const fence = text.match(FENCE)?.[0].trim();
  if (fence) return (next) => /^ {0,3}(?:`+|~+)$/.test(next) && next.trim().startsWith(fence);
  if (/^ {0,3}<!--/.test(text)) return (next) => next.includes('-->');
  if (/^ {0,3}<(?:pre|script|style)\b/i.test(text)) return (next) => /<\/(?:pre|script|style)>/i.test(next);
  return null;
}

/** One pass over the lines: a full CommonMark parser takes seconds on a long changelog, and is not linear. */
export function markdownBlocks(source: TextDocument): MarkdownBlock[] {
  const blocks: MarkdownBlock[] = [];
  let paragraph: MarkdownBlock | null = null;
  let inContainer = false;
  for (let line = 0; line < source.lineCount; line++) {
    const text = lineOf(source, line).trimEnd();
    const ends = verbatimEnd(text, line);
    const level = text.match(ATX)?.[1]?.length;
    if (ends) {
      // Only HTML can end on its first line.
      if (!text.trimStart().startsWith('<')) line++;
      while (line < source.lineCount && !ends(lineOf(source, line).trimEnd())) line++;
    } else if (level) {
      blocks.push({ level, first: line, last: line });
    } else if (paragraph && UNDERLINE.test(text)) {
      Object.assign(paragraph, { level: text.endsWith('=') ? 1 : 2, last: line });
    } else if (text && !RULE.test(text)) {
      if (CONTAINER.test(text)) inContainer = true;
      if (inContainer) paragraph = null;
      else if (paragraph) paragraph.last = line;
      else if (!/^(?: {4}|\t)/.test(text)) {
        paragraph = { level: 0, first: line, last: line };
        blocks.push(paragraph);
      }
      continue;
    }
    paragraph = null;
    inContainer = false;
  }
  return blocks;
}
