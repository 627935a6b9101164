import { isTelling } from '../criterion/query.ts';
import type { ChangeIndex } from '../evidence/change-index.ts';
import { type Hit, localShare, weigh } from '../evidence/match.ts';
import type { Search } from '../evidence/search.ts';

export type SupportFeatures = ReturnType<typeof supportFeatures>;

/** Much of a ticket's English has no counterpart in any code, so its absence says little. */
const PLAIN_ENGLISH = 0.3;

/** Signs that a ticket's own change holds one of its criteria. */
export function supportFeatures({ match }: Search, index: ChangeIndex) {
  const isCode = ({ wanted: { type, term }, elsewhere }: Hit): boolean =>
    type !== 'word' || elsewhere || index.holder(term) !== undefined || index.tree.isPlace(term);
  // A criterion begins with what it is about.
  const lack = (hit: Hit): number =>
    (1 - hit.strength) * (isCode(hit) ? 1 : PLAIN_ENGLISH) * (0.5 + 3 / (2 + hit.wanted.position));
  const places = match.hits.filter(
    ({ wanted }) => isTelling(wanted) && wanted.position < 5 && index.tree.isPlace(wanted.term),
  );
  return {
    together: localShare(match),
    phrases: Math.log1p(match.candidates[0]?.pairs ?? 0),
    lacking: Math.log1p(weigh(match.hits, lack)),
    placesUntouched: Math.min(
      1,
      weigh(places, ({ titled }) => !titled),
    ),
  };
}
