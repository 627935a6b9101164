import { lastName } from '../code/syntax.ts';
import type { ParsedCriterion } from '../criterion/parse.ts';
import type { QueryTerm } from '../criterion/query.ts';
import type { AddedCode } from './added-code.ts';
import type { ChangeIndex } from './change-index.ts';
import { weightOf } from './match.ts';
import { shareHeld } from './overlap.ts';
import type { Passage } from './passages.ts';
import { holdsQuantity } from './quantity-in-code.ts';
import type { Search } from './search.ts';
import type { Statement } from './statements.ts';
import { saysMessage } from './texts.ts';

/** What the criterion's own number or message is worth beside its words. */
const VALUE = 1.5;
/** A word that other criteria have too says less about which code is this one's. */
const SHARED = 0.35;
/** A route's path or a caller's name often has the ticket's word for a function. */
const CALLER = 0.8;

/** The statements that use a value which the criterion spells out. */
export function statementsWithValues(
  { quantities, messages }: Pick<ParsedCriterion, 'quantities' | 'messages'>,
  added: AddedCode,
): Statement[] {
  const measures = quantities.filter(({ form }) => form !== 'status');
  const amounts = measures.length > 0 ? added.amounts : [];
  return [
    ...amounts
      .filter((amount) =>
        measures.some((each) => holdsQuantity(amount, each) && (amount.constant || amount.unit || each.amount >= 10)),
      )
      .map(({ statement }) => statement),
    ...(messages.length > 0 ? added.acting : []).filter((each) =>
      messages.some((message) => saysMessage(each, message, added.code)),
    ),
  ];
}

const isInFunction = ({ facts: [first] }: Statement): boolean => first?.owner?.node.kind === 'function';

function scoreOf(
  passage: Passage,
  { parsed }: Search,
  valued: readonly Statement[],
  added: AddedCode,
  index: ChangeIndex,
) {
  const statements = added.within(passage).filter(({ effect }) => effect === 'acts');
  const name = new Set(index.termsIn(lastName(passage.symbol?.name ?? '')));
  const callers = added.callersOf(lastName(passage.symbol?.name ?? ''));
  const held = (each: QueryTerm): number =>
    Math.max(
      name.has(each.term) ? 1.3 : 0,
      ...statements.map((statement) => shareHeld(statement, each)),
      ...callers.map((caller) => CALLER * Math.ceil(shareHeld(caller, each))),
    );
  const words = parsed.query
    .filter(({ type }) => type !== 'number')
    .map((each) => held(each) * weightOf(each, index) * (parsed.own.has(each.term) ? 1 : SHARED));
  const values = valued.filter((statement) => statement.passage === passage && isInFunction(statement));
  return words.reduce((sum, each) => sum + each, VALUE * Math.min(values.length, 2));
}

/**
 * Words alone often pick a type, a constant or a neighbour's message. Of the passages that matched, this takes the one
 * whose acting code holds most of the criterion. It leaves the best file only for code that is clearly better.
 */
export function decidingPassage(search: Search, added: AddedCode, index: ChangeIndex): Passage | undefined {
  const { parsed, ranked } = search;
  const [first] = ranked;
  if (!first?.file.head?.facts || first.medium !== 'code' || parsed.subject || parsed.files.length > 0) return first;
  const valued = statementsWithValues(parsed, added);
  const pool = new Set([...ranked.slice(0, 20), ...valued.map(({ passage }) => passage)]);
  const scored = [...pool].map((passage) => {
    const statements = added.within(passage);
    const runs =
      statements.some(isInFunction) ||
      statements.some(({ facts }) =>
        facts.some(({ node, place }) => node.kind === 'function' || (node.kind === 'call' && place === 'statement')),
      );
    const lead = (passage.file === first.file ? 1.3 : 1) * (passage === first ? 1.1 : 1) * (runs ? 1 : 0.6);
    return { passage, score: lead * scoreOf(passage, search, valued, added, index) };
  });
  return scored.toSorted((a, b) => b.score - a.score)[0]?.passage;
}
