export interface Span {
  text: string;
  code?: boolean;
  strong?: boolean;
  struck?: boolean;
}

export type Marks = Omit<Span, 'text'>;

export interface TextLine {
  kind: 'text';
  spans: Span[];
  /** In columns. One level of a native list is `LEVEL` columns. */
  indent: number;
  /** The native list marker that it starts with. Typed markers are still in `spans`. */
  marker?: 'bullet' | 'number';
  /** The number that its native marker is written with. */
  number?: string;
  /** It follows the line above with no gap. */
  joined?: boolean;
  /** It is a step of a scenario, though it starts like a section's label. */
  step?: boolean;
}

export interface RowLine {
  kind: 'row';
  header: boolean;
  cells: Line[][];
}

/** What every format is read into. A box is a panel or a fold, which ends the sections opened inside it. */
export type Line =
  | TextLine
  | RowLine
  | { kind: 'heading'; level: number; spans: Span[] }
  | { kind: 'code'; text: string }
  | { kind: 'box'; title: string; lines: Line[] }
  | { kind: 'quote'; lines: Line[] }
  | { kind: 'rule' };

export const LEVEL = 4;

/** Without control characters, colour codes, invisible characters or direction overrides, which disguise text. */
export function withoutInvisibles(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t](?:\[\d{1,3}(?:;\d{1,3}){0,5}m)?|[\u00AD\u200B\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/gu,
    '',
  );
}

export function oneLine(text: string): string {
  return withoutInvisibles(text).replace(/\s+/g, ' ').trim();
}

export function rawText(spans: readonly Span[]): string {
  return spans.map((span) => span.text).join('');
}

/** What a reader takes from the spans: struck words are gone. */
export function textOf(spans: readonly Span[]): string {
  return oneLine(rawText(spans.filter((span) => !span.struck)));
}

export function dropStart(spans: readonly Span[], length: number): Span[] {
  let left = length;
  return spans.flatMap((span) => {
    const text = span.text.slice(Math.max(left, 0));
    left -= span.text.length;
    return text ? [{ ...span, text }] : [];
  });
}

export function splitAtBreaks(spans: readonly Span[]): Span[][] {
  const lines: Span[][] = [[]];
  for (const span of spans)
    for (const [index, text] of span.text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ ...span, text });
    }
  return lines;
}

export function indentOf(text: string): number {
  return (/^\s*/.exec(text)?.[0] ?? '').replaceAll('\t', ' '.repeat(LEVEL)).length;
}

/** A paragraph's lines. Those after the first hang under a list item's marker. */
export function paragraph(spans: readonly Span[], indent: number, marker?: TextLine['marker']): TextLine[] {
  let joined = false;
  return splitAtBreaks(spans).flatMap((line, index): TextLine[] => {
    const text = rawText(line);
    const follows = joined;
    joined = text.trim() !== '';
    if (index === 0 && marker) return [{ kind: 'text', spans: line, indent, marker }];
    const hang = (marker ? LEVEL : 0) + indentOf(text);
    return joined ? [{ kind: 'text', spans: line, indent: indent + hang, joined: follows }] : [];
  });
}

export function spansOf(lines: readonly Line[]): Span[] {
  return lines.flatMap((line) =>
    'spans' in line ? [...line.spans, { text: ' ' }] : 'lines' in line ? spansOf(line.lines) : [],
  );
}

function plainLine(line: Line): string {
  if (line.kind === 'code') return withoutInvisibles(line.text);
  if (line.kind === 'rule') return '';
  if (line.kind === 'quote') return plainText(line.lines);
  if (line.kind === 'box') return `${oneLine(line.title)}\n${plainText(line.lines)}`.trim();
  if (line.kind === 'row') return line.cells.map((cell) => oneLine(plainText(cell))).join(' | ');
  return `${line.kind === 'text' && line.marker ? '- ' : ''}${textOf(line.spans)}`;
}

export function plainText(lines: readonly Line[]): string {
  return lines.map(plainLine).filter(Boolean).join('\n');
}
