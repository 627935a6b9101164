import type { CriterionKind } from '../../criterion/kind.ts';
import type { ParsedTicket } from '../../criterion/parse.ts';
import type { QueryTerm } from '../../criterion/query.ts';
import { isCommon, singleTermsOf } from '../../text/terms.ts';
import type { AddedCode } from '../added-code.ts';
import type { ChangeIndex } from '../change-index.ts';
import { statementsWithValues } from '../deciding.ts';
import { IN_CHANGED_LINE, localShare, type Match, match, weigh } from '../match.ts';
import type { Search } from '../search.ts';

// Signs that a change belongs to a ticket. One criterion's words are too few to tell that.
// The constants added to sums keep a share of very few words near the middle.

export type StatedFit = ReturnType<typeof statedFit>;
export type ProseFit = ReturnType<typeof proseFit>;

const MATCHED: readonly CriterionKind[] = ['behaviour', 'removal', 'prohibition', 'tests', 'docs', 'comments'];
/** Below this many lines, a change is no likelier to be the right one for being smaller. */
const SMALL = 20;

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: readonly number[]): number => sum(values) / (values.length || 1);

function anywhere(query: readonly QueryTerm[], index: ChangeIndex): Match {
  return match(query, index, ({ medium }) => medium !== 'comments');
}

/** How much of the change is about the query. */
function focusOf({ candidates, total }: Match, { passages }: ChangeIndex): number {
  return (
    sum(candidates.map(({ words, pairs }) => Math.min(1, (words + pairs) / Math.sqrt(total)))) / (passages.length + 1)
  );
}

/** How many of the words in these names the ticket has. */
function spokenShare(names: readonly string[], { whole }: ParsedTicket): number {
  const words = [...singleTermsOf(names.join(' '))].filter((term) => term[0] !== '=');
  const spoken = new Set(whole.map(({ term }) => term));
  return (words.filter((word) => spoken.has(word)).length + 0.3) / (words.length + 1.5);
}

/** How many of the ticket's words name a file, a folder or a module that the change leaves alone. */
function placesUntouched({ hits }: Match, { tree }: ChangeIndex): number {
  const places = hits.filter(({ wanted: { term } }) => !isCommon(term) && tree.isPlace(term));
  return weigh(places, ({ titled }) => !titled) / (weigh(places) + 0.3);
}

export function lacksName({ match: { hits }, untouched }: Search, index: ChangeIndex): boolean {
  const absent = hits.filter(
    ({ wanted, strength, elsewhere }) => wanted.type === 'name' && !wanted.aside && !strength && !elsewhere,
  );
  return untouched.length > 0 || absent.some(({ wanted }) => !index.holder(wanted.term));
}

export function statedFit(ticket: ParsedTicket, searches: readonly Search[], index: ChangeIndex, added: AddedCode) {
  const whole = anywhere(ticket.whole, index);
  const names = whole.hits.filter(({ wanted }) => wanted.type === 'name');
  const coined = index.passages.flatMap(({ symbol }) =>
    symbol?.change === 'added' ? (symbol.name?.split('.').at(-1) ?? []) : [],
  );
  const matched = searches.filter(
    ({ parsed }) => parsed.criterion.origin !== 'repository' && MATCHED.includes(parsed.kind),
  );
  return {
    criteria: Math.sqrt(mean(matched.map((search) => localShare(search.match)))),
    namesLacking: mean(matched.map((search) => Number(lacksName(search, index)))),
    titleFocus: focusOf(anywhere(ticket.title, index), index),
    storyPhrases: Math.log1p(anywhere(ticket.story, index).candidates[0]?.pairs ?? 0),
    newSymbolsSpoken: spokenShare(coined, ticket),
    newWordsSpoken:
      sum(ticket.whole.map(({ term }) => Math.sqrt(index.coined.get(term) ?? 0))) /
      (sum([...index.coined.values()].map(Math.sqrt)) + 2),
    namesUnchanged:
      weigh(names, ({ wanted, strength }) => strength < IN_CHANGED_LINE && Boolean(index.holder(wanted.term))) /
      (weigh(names) + 1),
    placesUntouched: placesUntouched(whole, index),
    valuesFound: mean(matched.map(({ parsed }) => Number(statementsWithValues(parsed, added).length > 0))),
  };
}

export function proseFit(ticket: ParsedTicket, index: ChangeIndex) {
  const [title, whole] = [anywhere(ticket.title, index), anywhere(ticket.whole, index)];
  const fileNames = new Set(
    index.passages.map(({ file }) => file.path.slice(file.path.lastIndexOf('/') + 1).split('.')[0] ?? ''),
  );
  const everywhere = Math.log(3 + index.passages.length / 3);
  return {
    focus: focusOf(whole, index),
    titleSpread: Math.sqrt(
      weigh(title.hits, ({ changed }) => Math.min(1, Math.log1p(changed) / everywhere)) / title.total,
    ),
    filesSpoken: spokenShare([...fileNames], ticket),
    placesUntouched: placesUntouched(whole, index),
    size: Math.log(index.size + SMALL),
  };
}
