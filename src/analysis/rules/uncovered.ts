import type { LocatedCriterion } from '../checks/check.ts';
import { isNegated } from '../criterion/polarity.ts';
import { isTelling, type QueryTerm } from '../criterion/query.ts';
import type { CriterionClause } from '../criterion/split.ts';
import { statementsWithValues } from '../locate/deciding.ts';
import { wordsIn } from '../locate/node-text.ts';
import { hasTerm, shareHeld } from '../locate/overlap.ts';
import { isLiveTest } from '../locate/related-test.ts';
import type { Statement } from '../locate/statements.ts';
import { isEffect } from '../text/idioms.ts';
import { singleTermsOf } from '../text/terms.ts';
import type { CriterionContext } from './context.ts';
import { listed } from './result.ts';

// Each of these gives the end of a sentence that says what part of the criterion has no code, or null.

const EXEMPTS = /\b(?:not|never|cannot)\b|n't\b/i;
/** A longer clause or criterion is full of its author's English, which no code has. */
const CLAUSE_WORDS = 10;
const CRITERION_WORDS = 20;
/** With more of its words than this in the code, a criterion has more than the ticket's topic. */
const TOPIC_WORDS = 2;

const isShort = (text: string, most: number): boolean => text.split(' ').length <= most;

const quoted = (words: readonly QueryTerm[], conjunction: string): string =>
  listed([...new Set(words.map(({ text }) => `“${text}”`))], conjunction);

const isWord = (each: QueryTerm): boolean => isTelling(each) && each.type !== 'number';

function isHeld(word: QueryTerm, { added }: LocatedCriterion): boolean {
  const counts = ({ effect }: Statement) => effect === 'acts' || (effect === 'logs' && !isEffect(word.term));
  return added.statements.some((each) => counts(each) && shareHeld(each, word) > 0) || added.reaches(word);
}

/** A criterion that names code is held to those names, and the rest of its words are its author's English. */
function namesCode({ parsed, match }: LocatedCriterion): boolean {
  const { subject, files, criterion } = parsed;
  const found = match.hits.some(({ wanted, strength }) => wanted.type === 'name' && strength > 0);
  return found || subject !== null || files.length > 0 || criterion.code.length > 0;
}

/** The words that neither the title nor any other outcome of the ticket has. */
function ownWords(clause: CriterionClause, { ticket, parsed }: LocatedCriterion): QueryTerm[] {
  const rivals = ticket.criteria.filter(({ kind }) => (kind !== 'tests' && kind !== 'docs') || kind === parsed.kind);
  const others = rivals.flatMap(({ clauses }) => clauses).filter((each) => each !== clause && !each.isCondition);
  const shared = new Set([ticket.title, ...others.map(({ query }) => query)].flat().map(({ term }) => term));
  return clause.query.filter((each) => isWord(each) && !shared.has(each.term));
}

/**
 * A word that the codebase lacks is a paraphrase. One that it uses as a name, and that the change leaves out, is a
 * thing left undone.
 */
function omission(clause: CriterionClause, located: LocatedCriterion): string | null {
  const effect = clause.query.find((each) => isEffect(each.term) && !each.aside && !isHeld(each, located));
  if (effect) return `no changed code does what “${effect.text}” asks`;
  if (statementsWithValues({ quantities: clause.quantities, messages: [] }, located.added).length > 0) return null;
  if (namesCode(located)) return null;
  const own = ownWords(clause, located).filter(({ term }) => term[0] !== '~');
  const held = own.filter((each) => isHeld(each, located));
  const omitted = own.filter((each) => !held.includes(each) && located.added.isKnown(each));
  if (omitted.length === 0) return null;
  const isList = /, .*, .*\b(?:and|or)\b|, [^,]+ and /.test(clause.text);
  const lone =
    isList &&
    omitted.length === 1 &&
    located.added.acting.some((statement) => held.filter((each) => hasTerm(statement.named, each)).length >= 2);
  const terse = isShort(clause.text, CLAUSE_WORDS);
  return (terse && omitted.length > held.length) || lone
    ? `no changed code has ${quoted(omitted, 'or')}, which “${clause.text}” needs`
    : null;
}

/** "VIP guests are not charged" needs a condition that tells those guests from the rest. */
export function hasExemption({ parsed, added }: CriterionContext): boolean {
  if (!parsed.clauses.every(({ text, isCondition }) => isCondition || EXEMPTS.test(text))) return false;
  const words = parsed.clauses
    .flatMap(({ text, query, isCondition }) => {
      const subject = singleTermsOf(text.split(EXEMPTS)[0] ?? '');
      return isCondition ? query : query.filter(({ term }) => subject.has(term));
    })
    .filter(isWord);
  const conditions = added.acting.flatMap(({ facts }) =>
    facts.flatMap(({ node }) => (node.kind === 'if' ? node.test : [])),
  );
  return conditions.some((test) => words.some((each) => hasTerm(singleTermsOf(wordsIn(test)), each)));
}

/** The code has the ticket's topic, and nothing that sets this criterion apart from the others. */
function riding(located: LocatedCriterion): string | null {
  const { parsed, ticket, added } = located;
  const own = parsed.clauses.flatMap((clause) => ownWords(clause, located));
  if (
    own.length < 2 ||
    ticket.criteria.length < 2 ||
    namesCode(located) ||
    statementsWithValues(parsed, added).length > 0
  )
    return null;
  const held = parsed.query.filter((each) => isWord(each) && isHeld(each, located));
  if (held.length > TOPIC_WORDS || !isShort(parsed.wording, CRITERION_WORDS)) return null;
  const outcomes = parsed.clauses.filter(({ isCondition }) => !isCondition);
  const effects = outcomes.flatMap(({ query }) => query.filter(({ term }) => isEffect(term)));
  const specific = outcomes.flatMap((clause) => ownWords(clause, located));
  const conditions = own.filter((each) => !specific.includes(each) && parsed.own.has(each.term));
  if ([...specific, ...conditions, ...effects].some((each) => isHeld(each, located))) return null;
  // A test's title often has the ticket's words for what the code calls otherwise.
  const titles = located.index.passages.filter(isLiveTest).map(({ symbol }) => symbol?.name ?? '');
  const tested = singleTermsOf(titles.join(' '));
  if (hasExemption(located) || specific.some((each) => hasTerm(tested, each))) return null;
  return `no changed code has ${quoted(own, 'or')}`;
}

export function uncoveredPart(located: LocatedCriterion): string | null {
  if (located.best.medium !== 'code' || !located.best.file.head?.facts) return null;
  const asked = located.parsed.clauses.filter(({ isCondition, text }) => !isCondition && !isNegated(text));
  return asked.map((clause) => omission(clause, located)).find(Boolean) ?? riding(located);
}

/** "Explains how to export and what each column means" is two things to write. */
export function undocumentedPart({ parsed, index }: CriterionContext): string | null {
  const isWritten = ({ term }: QueryTerm) => [...index.places(term).keys()].some(({ medium }) => medium === 'docs');
  const lacking = parsed.clauses
    .filter(({ isCondition }) => !isCondition)
    .map((clause) => clause.query.filter((each) => isWord(each) && parsed.query.some(({ term }) => term === each.term)))
    .find((words, at) => at > 0 && words.length > 0 && !words.some(isWritten));
  return lacking ? `no changed documentation has ${quoted(lacking, 'or')}` : null;
}
