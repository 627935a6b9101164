import type { TreeSearch } from '../../domain/tree.ts';
import type { Findings, Question } from '../../domain/verdict.ts';
import { isTelling, queryOf } from '../criterion/query.ts';
import { existingCodeFor } from '../locate/existing-code.ts';
import { singleTermsOf } from '../text/terms.ts';
import { type CriterionContext, isRelated, undecided } from './context.ts';
import { asCode, type RuleResult } from './result.ts';

/** Such a criterion cannot be met by what is there. */
const ASKS_FOR_CHANGE =
  /\b(?:add(?:ed)?|new|updated?|chang(?:ed?)|renamed?|replaced?|removed?|deleted?|fix(?:ed)?|now|no longer|instead)\b/i;
const MOST_PATHS = 5;

/** The ticket's change does nothing for the criterion, and older code may. A person says whether that is enough. */
export function orAlreadyMet(result: RuleResult, context: CriterionContext): RuleResult {
  const { parsed, code, index } = context;
  const open = result.status === 'missing' || result.weak;
  if (!open || !isRelated(context) || parsed.criterion.origin !== 'stated' || ASKS_FOR_CHANGE.test(parsed.wording))
    return result;
  const place = existingCodeFor(parsed, code, index);
  if (!place) return result;
  const where = asCode(`${place.path}:${place.line}`);
  const what = place.symbol ? `${asCode(place.symbol)} at ${where}` : where;
  return {
    ...result,
    ...undecided(`The change leaves it alone, but ${what} seems to meet it already.`, result.evidence),
  };
}

/** Files outside the change that are named after a missing criterion's words, and so may meet it already. */
export function searchesForMissing({ tickets }: Findings, { change }: Question): TreeSearch[] {
  const related = tickets.filter(({ criteria }) => criteria.some(({ status }) => status === 'evidenced'));
  const missing = related
    .flatMap(({ criteria }) => criteria)
    .filter(({ status, text }) => status === 'missing' && !ASKS_FOR_CHANGE.test(text));
  if (missing.length === 0) return [];
  const read = new Set([...change.files, ...(change.related ?? [])].map(({ path }) => path));
  const unread = change.treePaths.filter((path) => !read.has(path));
  const names = unread.map((path) => singleTermsOf(path.slice(path.lastIndexOf('/') + 1).replace(/\.\w+$/, '')));
  return missing.flatMap(({ text }) => {
    const words = queryOf(text).filter((each) => isTelling(each) && each.term[0] !== '~');
    const paths = unread
      .map((path, at) => ({ path, shared: words.filter(({ term }) => names[at]?.has(term)).length }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared)
      .slice(0, MOST_PATHS)
      .map(({ path }) => path);
    return paths.length > 0 ? words.map(({ text: word }) => ({ word, paths, most: 2 })) : [];
  });
}
