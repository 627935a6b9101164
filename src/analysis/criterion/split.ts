import { QUOTED, sentencesOf, withoutAsides } from './clauses.ts';
import { type Quantity, quantitiesOf } from './quantities.ts';
import { type QueryTerm, queryOf } from './query.ts';

/** A part of a criterion that says one thing. */
export interface CriterionClause {
  text: string;
  /** It says when something is to happen, or for whom, and not what. */
  isCondition: boolean;
  query: QueryTerm[];
  quantities: Quantity[];
}

const CONDITION = '(?:only )?(?:given|when|whenever|if|once|after|unless|until|while|each time|as an?|as the)';
const OPENS_CONDITION = new RegExp(`^${CONDITION}\\b`, 'i');
const HELPING_VERB = '(?:is|are|am|be|gets?|has|have|can|cannot|must|should|will|goes|go|becomes?)';
const DETERMINER = '(?:the|a|an|their|its|his|her|my|any|each|every|all|those|that|them|it)';
/** What follows an "and" has a verb of its own. Otherwise the "and" joins two nouns. */
const NEW_CLAUSE = [
  '(?:they|it|I|we|nobody|everybody|what|how|one)',
  `(?:${DETERMINER} )?(?:[\\w'-]+ ){0,3}${HELPING_VERB}`,
  `(?!${DETERMINER} )\\w+ ${DETERMINER}`,
  `${DETERMINER} [\\w'-]+ \\w+(?:s|ed) \\w+`,
].join('|');
const JOINT = new RegExp(
  `,? then |, (?:and|but|which) | (?:and|but) (?=(?:${NEW_CLAUSE})\\b)|(?<=^\\w+s) and (?=\\w+s\\b)|,? (?=${CONDITION} )(?<!(?:only|even|just) )(?!as |given |after \\d)`,
  'gi',
);
const MOST_CLAUSES = 12;

/** Joints inside a quotation are none. */
function splitAt(text: string, joint: RegExp): string[] {
  const masked = text.replace(QUOTED, (quote) => 'x'.repeat(quote.length));
  const cuts = [...masked.matchAll(joint)];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, at) => text.slice(start, cuts[at]?.index).trim()).filter(Boolean);
}

/** "Refunds the order and notifies the buyer, if it was paid" is two clauses and a condition. */
export function clausesOf(wording: string): CriterionClause[] {
  return sentencesOf(withoutAsides(wording))
    .flatMap((sentence) => splitAt(sentence, JOINT))
    .flatMap((part) => (OPENS_CONDITION.test(part) ? splitAt(part, /(?<=^[^,]*), /g) : part))
    .slice(0, MOST_CLAUSES)
    .map((text) => ({
      text,
      isCondition: OPENS_CONDITION.test(text),
      query: queryOf(text),
      quantities: quantitiesOf(text),
    }));
}
