import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Position, Range } from '../domain/symbol.ts';

export const documentOf = (text: string): TextDocument => TextDocument.create('', '', 0, text);

export const lineOf = (source: TextDocument, line: number): string =>
  source.getText({ start: { line, character: 0 }, end: { line, character: Number.MAX_SAFE_INTEGER } });

export const rangeOf = (source: TextDocument, start: number, end: number): Range => ({
  start: source.positionAt(start),
  end: source.positionAt(end),
});

export const comparePositions = (a: Position, b: Position): number => a.line - b.line || a.character - b.character;

export const rangeContains = (outer: Range, inner: Range): boolean =>
  comparePositions(outer.start, inner.start) <= 0 && comparePositions(inner.end, outer.end) <= 0;
