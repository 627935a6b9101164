import { isTelling, type QueryTerm } from '../criterion/query.ts';
import type { ChangeIndex } from './change-index.ts';
import { weightOf } from './match.ts';
import type { Statement } from './statements.ts';

/** A word of a statement's sentences, its conditions or its function's name counts for less than one of its names. */
const AROUND = 0.6;

export function hasTerm(terms: ReadonlySet<string>, { term, also }: QueryTerm): boolean {
  if (terms.has(term)) return true;
  for (const each of also) if (terms.has(each)) return true;
  return false;
}

export function shareHeld({ named, terms, around }: Statement, each: QueryTerm): number {
  return hasTerm(named, each) ? 1 : hasTerm(around, each) || hasTerm(terms, each) ? AROUND : 0;
}

/** The weight of the query's words that a statement holds. Numbers are compared, not matched. */
export function overlapOf(statement: Statement, query: readonly QueryTerm[], index: ChangeIndex): number {
  let sum = 0;
  for (const each of query) {
    const share = each.type === 'number' ? 0 : shareHeld(statement, each);
    if (share > 0) sum += share * weightOf(each, index);
  }
  return sum;
}

/** Whether a statement shares a word with the query that says something by itself. */
export function isAbout({ terms, around }: Statement, query: readonly QueryTerm[]): boolean {
  return query.some(
    (each) => each.type !== 'number' && isTelling(each) && (hasTerm(terms, each) || hasTerm(around, each)),
  );
}

/** The item with the highest score, and the first of equals. */
export function highest<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY))];
}
