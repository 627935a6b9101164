import { isTelling, type QueryTerm } from '../../criterion/query.ts';
import type { CriterionClause } from '../../criterion/split.ts';
import { shareHeld } from '../../locate/overlap.ts';
import type { Statement } from '../../locate/statements.ts';
import { isEffect } from '../../text/idioms.ts';
import type { CriterionContext } from '../context.ts';
import { listed } from '../result.ts';

export const isShort = (text: string, most: number): boolean => text.split(' ').length <= most;

export const quoted = (words: readonly QueryTerm[], conjunction: string): string =>
  listed([...new Set(words.map(({ text }) => `“${text}”`))], conjunction);

export const isWord = (each: QueryTerm): boolean => isTelling(each) && each.type !== 'number';

export function isHeld(word: QueryTerm, { added }: CriterionContext): boolean {
  if (isEffect(word.term)) return added.hasEffect(word.term);
  const counts = ({ effect }: Statement) => effect === 'acts' || effect === 'logs';
  return added.statements.some((each) => counts(each) && shareHeld(each, word) > 0) || added.reaches(word);
}

/** A criterion that names code is held to those names, and the rest of its words are its author's English. */
export function namesCode({ parsed, match }: CriterionContext): boolean {
  const { subject, files, criterion } = parsed;
  const found = match.hits.some(({ wanted, strength }) => wanted.type === 'name' && strength > 0);
  return found || subject !== null || files.length > 0 || criterion.code.length > 0;
}

/** The words that are not in the title, in another outcome of the ticket, or in the criterion's own conditions. */
export function ownWords(clause: CriterionClause, { ticket, parsed }: CriterionContext): QueryTerm[] {
  const rivals = ticket.criteria.filter(({ kind }) => (kind !== 'tests' && kind !== 'docs') || kind === parsed.kind);
  const others = rivals
    .flatMap(({ clauses }) => clauses)
    .filter((each) => each !== clause && (!each.isCondition || parsed.clauses.includes(each)));
  const shared = new Set([ticket.title, ...others.map(({ query }) => query)].flat().map(({ term }) => term));
  return clause.query.filter((each) => isWord(each) && !shared.has(each.term));
}
