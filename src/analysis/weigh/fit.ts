import type { TicketReading } from '../criterion/reading.ts';
import type { ChangeIndex } from '../evidence/change-index.ts';
import { localShare, match, weigh } from '../evidence/match.ts';
import type { Search } from '../evidence/search.ts';
import { isCommon } from '../text/terms.ts';

export type FitFeatures = ReturnType<typeof fitFeatures>;

/** Below this many lines, a change is no likelier to be the right one for being smaller. */
const SMALL = 20;

/** How much of what the change brings anew the ticket speaks of. */
function explainedShare({ whole }: TicketReading, { coined }: ChangeIndex): number {
  const spoken = whole.reduce((sum, { term }) => sum + Math.sqrt(coined.get(term) ?? 0), 0);
  return spoken / [...coined.values()].reduce((sum, count) => sum + Math.sqrt(count), 2);
}

/** Signs that a change belongs to a ticket. One criterion's words are too few to tell that. */
export function fitFeatures(ticket: TicketReading, searches: readonly Search[], index: ChangeIndex) {
  const anywhere = (query: TicketReading['title']) => match(query, index, ({ medium }) => medium !== 'comments');
  const [title, story, whole] = [anywhere(ticket.title), anywhere(ticket.story), anywhere(ticket.whole)];
  const shares = searches
    .filter(
      ({ reading }) =>
        reading.criterion.origin !== 'repository' &&
        ['behaviour', 'removal', 'prohibition', 'tests', 'docs'].includes(reading.kind),
    )
    .map((search) => localShare(search.match));
  const names = whole.hits.filter(({ wanted }) => wanted.type === 'name');
  const places = title.hits.filter(({ wanted }) => !isCommon(wanted.term) && index.tree.isPlace(wanted.term));
  return {
    criteria: Math.sqrt(shares.reduce((sum, share) => sum + share, 0) / (shares.length || 1)),
    titleInNames: weigh(title.hits, ({ titled }) => titled) / title.total,
    storyPhrases: Math.log1p(story.candidates[0]?.pairs ?? 0),
    explained: explainedShare(ticket, index),
    namesAbsent: weigh(names, ({ strength }) => 1 - strength) / (weigh(names) + 0.5),
    placesUntouched: Math.min(
      1,
      weigh(places, ({ titled }) => !titled),
    ),
    size: Math.log(index.size + SMALL),
  };
}
