import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Position } from '../domain/symbol.ts';
import { cutToLength, MAX_DOCSTRING } from './limits.ts';
import { lineOf } from './positions.ts';

const MAX_LINES = 500;

/** What may stand before a declaration on its line: `export const `, `type `. */
const KEYWORDS = /^[\sa-z]*$/;

export function tidyDocstring(lines: string[]): string | null {
  const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const indent = indents.reduce((least, next) => Math.min(least, next), Number.POSITIVE_INFINITY);
  const text = lines.map((line) => line.slice(indent).trimEnd()).join('\n');
  return cutToLength(text.trim(), MAX_DOCSTRING) || null;
}

function blockComment(source: TextDocument, lastLine: number, tail: string): string | null {
  const lines: string[] = [];
  for (let line = lastLine; line >= 0 && lines.length < MAX_LINES; line--) {
    const text = line === lastLine ? tail.slice(0, -2) : lineOf(source, line);
    const opening = text.trimStart().match(/^\/\*[*!]*/)?.[0];
    if (opening) return tidyDocstring([text.trimStart().slice(opening.length), ...lines]);
    // A comment that follows code on its line describes that code.
    if (text.includes('/*') && !text.trimStart().startsWith('*')) return null;
    lines.unshift(text.replace(/^\s*\*+/, ''));
  }
  return null;
}

function lineComments(source: TextDocument, lastLine: number, markers: readonly string[]): string | null {
  const lines: string[] = [];
  for (let line = lastLine; line >= 0 && lines.length < MAX_LINES; line--) {
    const text = lineOf(source, line).trimStart();
    const marker = markers.find((candidate) => text.startsWith(candidate));
    if (!marker || text.startsWith('#!') || text.startsWith('//!')) break;
    if (!text.startsWith('//go:')) lines.unshift(text.slice(marker.length).replace(/^[/#]+/, ''));
  }
  return tidyDocstring(lines);
}

/** The comment that ends right before a declaration, without its markers. `/*` among them allows block comments. */
export function docComment(source: TextDocument, start: Position, markers: readonly string[]): string | null {
  if (start.character > MAX_DOCSTRING) return null;
  const blocks = markers.includes('/*');
  const before = lineOf(source, start.line).slice(0, start.character).trimEnd();
  if (blocks && before.endsWith('*/')) return blockComment(source, start.line, before);
  if (!KEYWORDS.test(before)) return null;
  const above = lineOf(source, start.line - 1).trimEnd();
  const lineMarkers = markers.filter((marker) => marker !== '/*');
  const comment = lineComments(source, start.line - 1, lineMarkers);
  return comment ?? (blocks && above.endsWith('*/') ? blockComment(source, start.line - 1, above) : null);
}
