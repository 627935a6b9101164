import type { Syntax } from '../../../domain/syntax-facts.ts';
import type { QueryTerm } from '../../criterion/query.ts';
import { wordsIn } from '../../locate/node-text.ts';
import { hasTerm } from '../../locate/overlap.ts';
import { singleTermsOf } from '../../text/terms.ts';
import type { CriterionContext } from '../context.ts';

import { isHeld, isWord } from './words.ts';

const EXEMPTS = /\b(?:not|never|cannot)\b|n't\b/i;

/** Whom a criterion such as "VIP guests are not charged" exempts. Empty for any other criterion. */
function exempted({ parsed: { clauses } }: CriterionContext): QueryTerm[] {
  if (!clauses.every(({ text, isCondition }) => isCondition || EXEMPTS.test(text))) return [];
  return clauses
    .flatMap(({ text, query, isCondition }) => {
      const subject = singleTermsOf(text.split(EXEMPTS)[0] ?? '');
      return isCondition ? query : query.filter(({ term }) => subject.has(term));
    })
    .filter(isWord);
}

/** An added condition tells those who are exempt from the rest. */
export function hasExemption(context: CriterionContext): boolean {
  const words = exempted(context);
  const tells = (test: Syntax) => words.some((each) => hasTerm(singleTermsOf(wordsIn(test)), each));
  const facts = words.length > 0 ? context.added.acting.flatMap((statement) => statement.facts) : [];
  return facts.some(({ node }) => node.kind === 'if' && tells(node.test));
}

/** No changed code speaks of those who are exempt, so whatever it refuses is refused for another reason. */
export function ignoresExempted(context: CriterionContext): boolean {
  const words = exempted(context);
  return words.length > 0 && !words.some((each) => isHeld(each, context));
}

/** "As a VIP guest, I am not charged", with no condition on the guest. */
export function lacksExemption(context: CriterionContext): string | null {
  const [who] = context.parsed.clauses;
  const lacks = who?.isCondition && /^as /i.test(who.text) && exempted(context).length > 0 && !hasExemption(context);
  return lacks ? `no changed condition tells ${who.text.slice(3)} from the rest` : null;
}
