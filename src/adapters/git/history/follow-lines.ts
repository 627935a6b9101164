import { distance } from 'fastest-levenshtein';
import type { Hunk } from '../../../domain/change.ts';

/** What became of a line: a near copy took its place, other code did, or nothing did. */
export type Fate = 'edited' | 'replaced' | 'removed';

/** One file's text before and after a change. Indexes count from 0. */
export interface Edit {
  before: readonly string[];
  after: readonly string[];
  hunks: readonly Hunk[];
}

/** What is left of an edit in a later version of its file. */
export interface Remains {
  /** The indexes of its lines there. */
  added: number[];
  /** The lines that it took away and that have not come back, each with the index that it would stand before. */
  takenAway: { at: number; text: string }[];
  lost: { text: string; fate: Fate }[];
}

/** Past this many pairs of lines in one hunk, only a difference in white space counts as a near copy. */
const MOST_COMPARISONS = 40_000;
const MOST_DIFFERENCE = 0.3;

const squeezed = (line: string): string => line.replace(/\s+/g, '');

const indexOf = (start: number, count: number): number => (count ? start - 1 : start);
const indexes = (start: number, count: number): number[] => Array.from({ length: count }, (_, at) => start - 1 + at);

export function isNearCopy(a: string, b: string): boolean {
  const allowed = MOST_DIFFERENCE * Math.max(a.length, b.length);
  return Math.abs(a.length - b.length) <= allowed && distance(a, b) <= allowed;
}

/** Tells whether a line is one of these, wrapped anew or slightly edited. */
function nearCopyOf(lines: readonly string[], others: number): (line: string) => boolean {
  const known = lines.map(squeezed);
  if (lines.length * others > MOST_COMPARISONS) {
    const set = new Set(known);
    return (line) => set.has(squeezed(line));
  }
  const joined = known.join('');
  return (line) =>
    known.length > 0 && (joined.includes(squeezed(line)) || known.some((one) => isNearCopy(one, squeezed(line))));
}

/** For each index of `before`, and for its end: where that place is in `after`. */
function placesAfter({ before, hunks }: Edit): number[] {
  const places: number[] = [];
  let shift = 0;
  for (const hunk of hunks) {
    while (places.length < indexOf(hunk.baseStart, hunk.baseCount)) places.push(places.length + shift);
    for (let left = hunk.baseCount; left > 0; left--) places.push(indexOf(hunk.headStart, hunk.headCount));
    shift += hunk.headCount - hunk.baseCount;
  }
  while (places.length <= before.length) places.push(places.length + shift);
  return places;
}

/** Follows an edit's lines through all that `later` did to the file, so `later.before` is `own.after`. */
export function followLines(own: Edit, later: Edit): Remains {
  const places = placesAfter(later);
  const standing = new Set(own.hunks.flatMap(({ headStart, headCount }) => indexes(headStart, headCount)));
  const taken = own.hunks.flatMap((hunk) => {
    const from = indexOf(hunk.headStart, hunk.headCount);
    const texts = indexes(hunk.baseStart, hunk.baseCount).map((index) => own.before[index] ?? '');
    return texts.length ? [{ from, to: from + hunk.headCount, texts }] : [];
  });
  const inherited: number[] = [];
  const lost: Remains['lost'] = [];
  const textAt = (index: number): string => later.after[index] ?? '';
  for (const hunk of later.hunks) {
    const from = indexOf(hunk.baseStart, hunk.baseCount);
    const nearby = taken.filter((run) => run.from <= from + hunk.baseCount && from <= run.to);
    // A line that comes back undoes the edit, however much it looks like the line that the edit put there.
    const fresh = indexes(hunk.headStart, hunk.headCount).filter(
      (index) => !nearby.some(({ texts }) => takeOut(texts, textAt(index))),
    );
    const gone = indexes(hunk.baseStart, hunk.baseCount)
      .filter((index) => standing.delete(index))
      .map((index) => later.before[index] ?? '');
    const isOwn = nearCopyOf(gone, fresh.length);
    const heirs = fresh.filter((index) => isOwn(textAt(index)));
    const hasHeir = nearCopyOf(heirs.map(textAt), gone.length);
    const otherwise = fresh.some((index) => /\w/.test(textAt(index))) ? 'replaced' : 'removed';
    for (const index of heirs) inherited.push(index);
    for (const text of gone) lost.push({ text, fate: hasHeir(text) ? 'edited' : otherwise });
  }
  return {
    added: [...[...standing].map((index) => places[index] ?? 0), ...inherited],
    takenAway: taken.flatMap(({ from, texts }) => texts.map((text) => ({ at: places[from] ?? 0, text }))),
    lost,
  };
}

function takeOut(texts: string[], text: string): boolean {
  const index = texts.indexOf(text);
  if (index >= 0) texts.splice(index, 1);
  return index >= 0;
}
