import type { Span } from '../formats/lines.ts';
import type { Style } from './markers.ts';
import type { SectionTopic } from './topics.ts';

/** A list item, or a line of prose where `style` is undefined. */
export interface OutlineEntry {
  kind: 'entry';
  spans: Span[];
  style: Style | undefined;
  task: boolean;
  number: string | undefined;
  indent: number;
  joined: boolean;
  children: OutlineEntry[];
}

export interface Table {
  kind: 'table';
  header: string[];
  rows: Span[][][];
}

export interface Section {
  kind: 'section';
  title: Span[];
  topic: SectionTopic | undefined;
  /** 1 to 6 for a heading, and more for the weaker ways to set one: bold, capitals, a colon. */
  rank: number;
  children: Part[];
}

export type Part = Section | OutlineEntry | Table | { kind: 'code'; text: string };

export function wordCount(text: string): number {
  // Chinese and Japanese have no spaces, and about two characters to a word.
  return (
    text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu)
      ?.length ?? 0
  );
}

export function isBold(spans: readonly Span[]): boolean {
  const worded = spans.filter((span) => /[\p{L}\p{N}]/u.test(span.text));
  return worded.length > 0 && worded.every((span) => span.strong);
}
