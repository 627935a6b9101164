import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { CodeSymbol, Position, Range } from '../../domain/symbol.ts';
import { kindName } from '../kinds.ts';
import { asShortLine, MAX_DEPTH, MAX_DETAIL, MAX_NAME } from '../limits.ts';
import { comparePositions, lineOf, rangeContains, rangeOf } from '../positions.ts';
import { inSourceOrder } from '../tree.ts';
import type { OpenDocument } from './server-spec.ts';

type Document = Pick<OpenDocument, 'source' | 'encoding'>;

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

function utf16Column(line: string, column: number, encoding: string): number {
  let units = 0;
  let counted = 0;
  for (const char of line) {
    if (counted >= column) break;
    counted += encoding === 'utf-8' ? Buffer.byteLength(char) : 1;
    units += char.length;
  }
  return units;
}

function readPosition(value: unknown, { source, encoding }: Document): Position {
  const { line, character } = fieldsOf(value);
  if (!isCount(line) || !isCount(character)) throw new Error('a position is malformed');
  if (line > source.lineCount) throw new Error('a position is outside the file');
  const column = encoding === 'utf-16' ? character : utf16Column(lineOf(source, line), character, encoding);
  return source.positionAt(source.offsetAt({ line, character: column }));
}

export function readRange(value: unknown, document: Document): Range {
  const { start, end } = fieldsOf(value);
  const range = { start: readPosition(start, document), end: readPosition(end, document) };
  if (comparePositions(range.start, range.end) > 0) throw new Error('a range ends before it starts');
  return range;
}

// Anything beyond ASCII counts as a letter: Unicode classes cost a short command milliseconds to compile.
const WORDS = /[\w$\u0080-\uFFFF]+/g;

/** A flat reply does not say where the name is. */
function findName(name: string, range: Range, source: TextDocument): Range {
  const word = name.match(WORDS)?.at(-1) ?? name;
  const head = source.getText(range).slice(0, 4000);
  const start = source.offsetAt(range.start);
  for (const { 0: found, index } of head.includes(word) ? head.matchAll(WORDS) : [])
    if (found === word) return rangeOf(source, start + index, start + index + word.length);
  return rangeOf(source, start, start);
}

function readSymbol(value: unknown, document: Document, depth: number): CodeSymbol {
  const { name, kind, detail, docstring, children, location, ...ranges } = fieldsOf(value);
  if (typeof name !== 'string' || !isCount(kind)) throw new Error('a symbol has no name or kind');
  const range = readRange(ranges.range ?? fieldsOf(location).range, document);
  const shortName = asShortLine(name, MAX_NAME);
  const selection = ranges.selectionRange ? readRange(ranges.selectionRange, document) : null;
  return {
    name: shortName,
    kind: kindName(kind),
    detail: (typeof detail === 'string' && asShortLine(detail, MAX_DETAIL)) || null,
    docstring: typeof docstring === 'string' ? docstring : null,
    range,
    selection_range:
      selection && rangeContains(range, selection) ? selection : findName(shortName, range, document.source),
    children: depth < MAX_DEPTH ? readSymbols(children ?? null, document, depth + 1) : [],
  };
}

/** Checks a `documentSymbol` reply of either shape, and gives it in UTF-16 positions. A flat reply stays flat. */
export function readSymbols(reply: unknown, document: Document, depth = 1): CodeSymbol[] {
  if (!['utf-8', 'utf-16', 'utf-32'].includes(document.encoding)) throw new Error('its position encoding is unknown');
  if (reply === null) return [];
  if (!Array.isArray(reply)) throw new Error('the symbols are not a list');
  return inSourceOrder(reply.map((symbol) => readSymbol(symbol, document, depth)));
}
