import type { Change } from '../../domain/change.ts';
import { idiomsWhere } from '../text/idioms.ts';
import { isCommon, singleTermsOf, termsOf } from '../text/terms.ts';
import { type Passage, passagesOfFile } from './passages.ts';
import type { NumberedLine, PasteFinder } from './pasted.ts';
import { indexTree, type TreeIndex } from './tree-index.ts';

/** Where a passage holds a term, as bits. */
export const PLACE = {
  /** In an added line, and nowhere in the file before. */
  new: 1,
  /** In an added line, and in no line that the file lost. */
  added: 2,
  /** In an added line that may only have been reworded or moved. */
  kept: 4,
  removed: 8,
  symbol: 16,
  path: 32,
  context: 64,
} as const;

export interface ChangeIndex {
  passages: Passage[];
  tree: TreeIndex;
  /** How many lines changed, without comments. */
  size: number;
  places(term: string): ReadonlyMap<Passage, number>;
  /** The share of the changed files' older code, in blocks, that holds the term. */
  frequency(term: string): number;
  /** A changed file of code or settings that holds the term after the change, in any line. */
  holder(term: string): string | undefined;
  /** The words that are new to their file, each with the number of passages that bring it. */
  coined: ReadonlyMap<string, number>;
  /** The terms of a line, with the pairs and idioms that the tickets use. */
  termsIn(text: string): string[];
}

const BLOCK_LINES = 30;
/** Keeps a word from looking common because the changed files are few and short. */
const ASSUMED_BLOCKS = 10;
const NOWHERE: ReadonlyMap<Passage, number> = new Map();

function count(counts: Map<string, number>, term: string): void {
  counts.set(term, (counts.get(term) ?? 0) + 1);
}

function blocksOf(lines: readonly string[]): Set<string>[] {
  return Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, block) =>
    singleTermsOf(lines.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES).join('\n')),
  );
}

/** One pass over the change, keeping only the terms that the tickets hold. */
export function indexChange(
  change: Change,
  wanted: ReadonlySet<string>,
  findPasted: PasteFinder,
  comments: boolean,
): ChangeIndex {
  const postings = new Map<string, Map<Passage, number>>();
  const counts = new Map<string, number>();
  const coined = new Map<string, number>();
  const holders = new Map<string, string>();
  const passages: Passage[] = [];
  const idioms = idiomsWhere(({ term }) => wanted.has(term));
  const pairing = new Set([...wanted].flatMap((term) => (term.includes(' ') ? term.split(' ') : [])));
  const termsIn = (text: string): string[] => {
    const terms = termsOf(text, pairing);
    for (const { term, coded } of idioms) if (coded.test(text)) terms.push(term);
    return terms;
  };
  const termsOfLines = (lines: readonly NumberedLine[]): Set<string> => {
    const terms = new Set<string>();
    for (const { text } of lines) for (const term of termsIn(text)) terms.add(term);
    return terms;
  };
  let blocks = 0;

  for (const file of change.files) {
    const text = passagesOfFile(file, findPasted, comments);
    const old = new Set<string>();
    for (const block of blocksOf(text.base)) {
      blocks++;
      for (const term of block) {
        old.add(term);
        if (wanted.has(term)) count(counts, term);
      }
    }
    const removedTerms = new Map(text.passages.map((passage) => [passage, termsOfLines(passage.removed)]));
    const lost = new Set<string>();
    for (const terms of removedTerms.values()) for (const term of terms) lost.add(term);
    const gained = new Set<string>();
    const ofPath = termsOf(file.path, pairing);

    for (const passage of text.passages) {
      passages.push(passage);
      const note = (term: string, place: number): void => {
        if (!wanted.has(term)) return;
        const places = postings.get(term) ?? new Map<Passage, number>();
        postings.set(term, places.set(passage, (places.get(passage) ?? 0) | place));
      };
      for (const term of termsOfLines(passage.added)) {
        if (passage.medium === 'code') gained.add(term);
        const isNew = !old.has(term) && !/[ ~]/.test(term);
        if (isNew && term[0] !== '=' && !isCommon(term) && passage.medium !== 'comments') count(coined, term);
        note(term, isNew ? PLACE.new : lost.has(term) ? PLACE.kept : PLACE.added);
      }
      for (const term of removedTerms.get(passage) ?? []) note(term, PLACE.removed);
      for (const line of passage.context) for (const term of termsIn(line)) note(term, PLACE.context);
      for (const term of termsOf(passage.symbol?.name ?? '', pairing)) note(term, PLACE.symbol);
      for (const term of ofPath) note(term, PLACE.path);
    }
    if (file.role !== 'code' && file.role !== 'config') continue;
    // The head is read again only if it may have lost a term.
    const fresh = [...old, ...gained].filter((term) => wanted.has(term) && !holders.has(term));
    const left = fresh.some((term) => term[0] === '=' && lost.has(term) && !gained.has(term))
      ? singleTermsOf(text.head.join('\n'))
      : null;
    for (const term of fresh) if (left?.has(term) ?? true) holders.set(term, file.path);
  }

  return {
    passages,
    coined,
    termsIn,
    tree: indexTree(change.treePaths, wanted),
    size: passages.reduce(
      (sum, each) => sum + (each.medium === 'comments' ? 0 : each.added.length + each.removed.length),
      0,
    ),
    places: (term) => postings.get(term) ?? NOWHERE,
    frequency: (term) => (counts.get(term) ?? 0) / (blocks + ASSUMED_BLOCKS),
    holder: (term) => holders.get(term),
  };
}
