import type { Strength } from '../../../domain/verdict.ts';
import { isCommon } from '../../text/terms.ts';
import type { ChangeIndex } from '../change-index.ts';
import { type Hit, localShare, prominence, weigh } from '../match.ts';
import type { Search } from '../search.ts';
import { lacksName } from './fit.ts';

export type SupportFeatures = ReturnType<typeof supportFeatures>;
export type AloneFeatures = ReturnType<typeof aloneFeatures>;
export type DeliveryFeatures = ReturnType<typeof deliveryFeatures>;

/** Much of a ticket's English has no counterpart in any code, so its absence says little. */
const PLAIN_ENGLISH = 0.3;

/** The part of the hits' weight that is `held`. With few words it stays near a half. */
function shareOf(hits: readonly Hit[], counts: (hit: Hit) => number, held: (hit: Hit) => number): number {
  return (weigh(hits, (hit) => counts(hit) * held(hit)) + 0.25) / (weigh(hits, counts) + 0.5);
}

function ownHeld({ match, parsed }: Search, index: ChangeIndex): number {
  const isCode = ({ wanted: { type, term } }: Hit): boolean =>
    type !== 'word' || Boolean(index.holder(term)) || index.tree.frequency(term) > 0;
  const own = match.hits.filter(({ wanted }) => parsed.own.has(wanted.term));
  return shareOf(
    own.length > 0 ? own : match.hits,
    (hit) => (isCode(hit) ? 1 : PLAIN_ENGLISH),
    ({ strength }) => strength,
  );
}

/** Signs that a ticket's own change holds one of its criteria. */
export function supportFeatures(search: Search, index: ChangeIndex) {
  const { match, parsed, ranked, untouched } = search;
  const places = match.hits.filter(({ wanted: { term } }) => !isCommon(term) && index.tree.isPlace(term));
  const [added, removed] = [ranked[0]?.added.length ?? 0, ranked[0]?.removed.length ?? 0];
  return {
    ownHeld: ownHeld(search, index),
    placesTouched: shareOf(
      places,
      ({ wanted }) => prominence(wanted),
      ({ titled }) => Number(titled),
    ),
    namesUnseen: Math.log1p(
      weigh(match.hits, ({ wanted, titled }) => wanted.type !== 'word' && !wanted.aside && !titled),
    ),
    subjectChanged: Number((parsed.subject !== null || parsed.files.length > 0) && untouched.length === 0),
    onlyRemoves: Number(added === 0 && removed > 0 && parsed.kind !== 'removal'),
    substance: Math.log((1 + added + removed) / Math.min(index.size + 1, 40)),
  };
}

/** Signs that a change holds a criterion whatever else it does, as when it delivers one of many. */
export function aloneFeatures(search: Search, index: ChangeIndex) {
  return {
    together: localShare(search.match),
    ownHeld: ownHeld(search, index),
    nameLacking: Number(lacksName(search, index)),
    size: Math.log(index.size + 1),
  };
}

/** Signs that code which is about a criterion, and has no flaw that the checks can see, does deliver it. */
export function deliveryFeatures(strength: Strength) {
  return { checked: Number(strength === 'checked') };
}
