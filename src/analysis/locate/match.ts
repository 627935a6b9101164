import type { ChangedFile } from '../../domain/change.ts';
import { isTelling, type QueryTerm } from '../criterion/query.ts';
import { isCommon } from '../text/terms.ts';
import { type ChangeIndex, PLACE } from './change-index.ts';
import type { Passage } from './passages.ts';

/** A wanted term, and how surely the change holds it. */
export interface Hit {
  wanted: QueryTerm;
  weight: number;
  /** From 0, for nowhere, to 1, for new in its file. */
  strength: number;
  /** How many passages have it in a changed line. */
  changed: number;
  /** It is in the name of a changed symbol or file. */
  titled: boolean;
  /** Only passages that cannot serve hold it, such as a test's. */
  elsewhere: boolean;
}

export interface Candidate {
  passage: Passage;
  /** The weight of the words, and of the pairs of words, that the passage holds. */
  words: number;
  pairs: number;
  /** The weight of the terms in its symbol's name and its path, the query's first words counting most. */
  named: number;
  score: number;
}

export interface Match {
  /** Without pairs. */
  hits: Hit[];
  /** The hits that say something by themselves. */
  telling: Hit[];
  /** Best first. */
  candidates: Candidate[];
  /** The weight that each file holds, where files that hold one term share it. */
  files: ReadonlyMap<ChangedFile, number>;
  /** The weight of all words, and a little more, so that one word alone is never a full match. */
  total: number;
}

const TYPE_WEIGHT: Record<QueryTerm['type'], number> = { word: 1, literal: 1.3, name: 2, number: 1, pair: 0.6 };
const COMMON_WEIGHT = 0.3;
const ASIDE_WEIGHT = 0.4;
const STRENGTHS: [place: number, strength: number][] = [
  [PLACE.new, 1],
  [PLACE.added, 0.8],
  [PLACE.symbol, 0.7],
  [PLACE.kept, 0.6],
  [PLACE.removed | PLACE.path, 0.5],
  [PLACE.context, 0.3],
];

/** A lower strength means that only unchanged lines hold the term. */
export const IN_CHANGED_LINE = 0.5;

export function weightOf({ term, type, aside }: QueryTerm, index: ChangeIndex): number {
  const commonness = 1 + 6 * index.frequency(term) + 4 * index.tree.frequency(term);
  return (TYPE_WEIGHT[type] * (isCommon(term) ? COMMON_WEIGHT : 1) * (aside ? ASIDE_WEIGHT : 1)) / commonness;
}

/** A criterion begins with what it is about. */
export function prominence({ position }: QueryTerm): number {
  return 3 / (2 + position);
}

function placesOf({ term, also }: QueryTerm, index: ChangeIndex): ReadonlyMap<Passage, number> {
  if (also.length === 0) return index.places(term);
  const places = new Map<Passage, number>();
  for (const each of [term, ...also])
    for (const [passage, place] of index.places(each)) places.set(passage, (places.get(passage) ?? 0) | place);
  return places;
}

/** Ranks the passages that may serve by how much of the query they hold. For a removal, what is gone counts most. */
export function match(
  query: readonly QueryTerm[],
  index: ChangeIndex,
  serves: (passage: Passage) => boolean,
  removal = false,
): Match {
  const found = new Map<Passage, Candidate>();
  const files = new Map<ChangedFile, number>();
  const hits: Hit[] = [];
  for (const wanted of query) {
    const hit = { wanted, weight: weightOf(wanted, index), strength: 0, changed: 0, titled: false, elsewhere: false };
    const places = placesOf(wanted, index);
    const inFile = new Map<ChangedFile, number>();
    for (const [passage, place] of places) {
      if (!serves(passage)) continue;
      const strength = removal && place & PLACE.removed ? 1 : (STRENGTHS.find(([bits]) => place & bits)?.[1] ?? 0);
      hit.strength = Math.max(hit.strength, strength);
      if (place & (PLACE.new | PLACE.added | PLACE.kept | PLACE.removed)) hit.changed++;
      const titled = (place & (PLACE.symbol | PLACE.path)) > 0;
      hit.titled ||= titled;
      const candidate = found.get(passage) ?? { passage, words: 0, pairs: 0, named: 0, score: 0 };
      candidate[wanted.type === 'pair' ? 'pairs' : 'words'] += hit.weight * strength;
      if (titled) candidate.named += hit.weight * prominence(wanted);
      found.set(passage, candidate);
      inFile.set(passage.file, Math.max(inFile.get(passage.file) ?? 0, strength));
    }
    for (const [file, strength] of inFile)
      files.set(file, (files.get(file) ?? 0) + (hit.weight * strength) / inFile.size);
    hit.elsewhere = places.size > 0 && hit.strength === 0;
    if (wanted.type !== 'pair') hits.push(hit);
  }
  for (const candidate of found.values()) {
    // A long passage holds more words by chance.
    const { added, removed } = candidate.passage;
    candidate.score = (candidate.words + candidate.pairs) / (1 + 0.1 * Math.log1p(added.length + removed.length));
  }
  const candidates = [...found.values()].sort((a, b) => b.score - a.score);
  const telling = hits.filter(({ wanted }) => isTelling(wanted));
  return { hits, telling, candidates, files, total: weigh(hits) + 0.5 };
}

export function weigh(hits: readonly Hit[], share: (hit: Hit) => number | boolean = () => 1): number {
  return hits.reduce((sum, hit) => sum + hit.weight * Number(share(hit)), 0);
}

/** How much of the query the best passage holds, from 0 to 1. */
export function localShare({ candidates, total }: Match): number {
  return (candidates[0]?.words ?? 0) / total;
}
