import type { LocatedCriterion } from '../checks/check.ts';
import { isNegated } from '../criterion/polarity.ts';
import type { QueryTerm } from '../criterion/query.ts';
import { lacksExemption } from './clauses/exemption.ts';
import { omission } from './clauses/omission.ts';
import { riding } from './clauses/riding.ts';
import { isWord, quoted } from './clauses/words.ts';
import type { CriterionContext } from './context.ts';

/** The end of a sentence that says which part of the criterion has no code, or null. */
export function uncoveredPart(located: LocatedCriterion): string | null {
  if (located.best.medium !== 'code' || !located.best.file.head?.facts) return null;
  const asked = located.parsed.clauses.filter(({ isCondition, text }) => !isCondition && !isNegated(text));
  return asked.map((clause) => omission(clause, located)).find(Boolean) ?? riding(located) ?? lacksExemption(located);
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
