import type { Evidence } from '../../domain/verdict.ts';
import { isTelling } from '../criterion/query.ts';
import type { ChangeIndex } from '../locate/change-index.ts';
import type { Hit } from '../locate/match.ts';
import type { Passage } from '../locate/passages.ts';
import { asCode, listed } from './result.ts';

const MOST_WORDS = 3;

export function nameOf({ symbol, path }: Evidence): string {
  return asCode(symbol ?? path);
}

/** The weightiest of the criterion's words, in its own order. Parts of a name that is listed are left out. */
export function quoteWords(hits: readonly Hit[], conjunction = 'and'): string {
  const names = hits.filter(({ wanted }) => wanted.type === 'name').map(({ wanted }) => wanted.text.toLowerCase());
  const distinct = new Map(hits.map((hit) => [hit.wanted.text.toLowerCase(), hit]));
  const whole = [...distinct.values()].filter(
    ({ wanted }) => wanted.type === 'name' || !names.some((name) => name.includes(wanted.text)),
  );
  const telling = whole.filter(({ wanted }) => isTelling(wanted));
  const best = (telling.length > 0 ? telling : whole).toSorted((a, b) => b.weight - a.weight).slice(0, MOST_WORDS);
  const spelt = whole
    .filter((hit) => best.includes(hit))
    .map(({ wanted: { type, text } }) => (type === 'name' || type === 'number' ? asCode(text) : `“${text}”`));
  return listed(spelt, conjunction);
}

export function hitsIn(passage: Passage, hits: readonly Hit[], index: ChangeIndex): Hit[] {
  return hits.filter(({ wanted }) => [wanted.term, ...wanted.also].some((term) => index.places(term).has(passage)));
}
