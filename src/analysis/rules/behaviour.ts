import { isBinding } from '../../domain/ticket.ts';
import type { Evidence } from '../../domain/verdict.ts';
import type { LocatedCriterion } from '../checks/check.ts';
import { cite } from '../locate/cite.ts';
import { decidingPassage } from '../locate/deciding.ts';
import { IN_CHANGED_LINE, weigh } from '../locate/match.ts';
import type { Passage } from '../locate/passages.ts';
import { testOf } from '../locate/related-test.ts';
import { hasExemption } from './clauses/exemption.ts';
import { BARS, byMatch, type CriterionContext, isRelated, undecided } from './context.ts';
import { runChecks, withAnswer, withCode } from './delivery.ts';
import { isThin, type Lack, lackOf, silenceOf } from './lacks.ts';
import { asCode, listed, type RuleResult } from './result.ts';
import { uncoveredPart } from './uncovered.ts';
import { hitsIn, nameOf, quoteWords } from './wording.ts';

/** In the benchmark, about one in four things that seem to be lacking is an example, or goes by another name. */
const PARTIAL_CONFIDENCE = 0.75;

function absentWords({ match }: CriterionContext): string {
  return quoteWords(
    match.telling.filter(({ strength }) => strength < IN_CHANGED_LINE),
    'or',
  );
}

function found({ match, index, parsed, fit }: CriterionContext, best: Passage, first: Evidence): RuleResult {
  const tested = best.medium === 'code' ? testOf(best, parsed, index) : null;
  const test = tested && cite(tested, parsed.query, index);
  const place = `${nameOf(first)}${best.symbol?.name && best.symbol.change === 'added' ? ' (new)' : ''}`;
  const words = quoteWords(hitsIn(best, match.hits, index));
  const reason = `${place} matches ${words || 'its wording'}.`;
  return byMatch('evidenced', reason, fit, test ? [first, test] : [first]);
}

function notFound(context: CriterionContext, nearest: Evidence[]): RuleResult {
  const { untouched, fit } = context;
  if (untouched.length > 0)
    return byMatch('missing', `${listed(untouched.map(asCode))} did not change.`, 1 - fit / 2, nearest);
  const absent = absentWords(context);
  const reason = absent
    ? `No changed line of code has ${absent}.`
    : 'The changed code shares only scattered words with it.';
  return byMatch('missing', reason, 1 - fit / 2, nearest);
}

function withoutCode(context: CriterionContext): RuleResult {
  const { match, fit } = context;
  const described = fit >= BARS.described && weigh(match.hits, ({ elsewhere }) => elsewhere) > match.total / 2;
  return described
    ? undecided('Only tests or documentation speak of it: no code changed.')
    : byMatch('missing', 'No code changed.', 1 - fit / 2);
}

function weakMatch(context: CriterionContext, first: Evidence): RuleResult {
  const absent = absentWords(context);
  const why = absent ? `no changed line has ${absent}` : 'the match is weak';
  return { ...undecided(`${nameOf(first)} may serve it, but ${why}.`, [first]), weak: true };
}

function lacking({ what, sure }: Lack, first: Evidence): RuleResult {
  const reason = `${nameOf(first)} is related, but ${what}.`;
  return sure ? byMatch('partial', reason, PARTIAL_CONFIDENCE, [first]) : undecided(reason, [first]);
}

/** The change is the ticket's, and a team wrote this criterion down: its code must also stand the checks. */
function ruleOnDelivery(located: LocatedCriterion, first: Evidence, matches: boolean): RuleResult {
  const { best } = located;
  const answer = runChecks(located);
  const lack = lackOf(located);
  const sure = answer !== null && answer !== 'agrees' && answer.status !== 'manual';
  if (lack && !sure) return lacking(lack, first);
  const result = withAnswer(found(located, best, first), answer);
  if (result.status !== 'evidenced') return result;
  if (!matches && !answer && !(located.support >= BARS.supported && hasExemption(located)))
    return weakMatch(located, first);
  const uncovered = uncoveredPart(located);
  return uncovered ? undecided(`${nameOf(first)} may serve it, but ${uncovered}.`, [first]) : result;
}

export function ruleOnBehaviour(context: CriterionContext): RuleResult {
  const { parsed, match, index, added, fit, support, lead } = context;
  const stated = isBinding(parsed.criterion.origin);
  const best = stated && fit >= BARS.unrelated ? decidingPassage(context, added, index) : context.ranked[0];
  if (match.telling.length === 0 && !(best && isRelated(context)))
    return undecided('Needs a person: it names nothing to look for.');
  if (!context.possible) return withoutCode(context);
  if (!best) return notFound(context, []);

  const first = cite(best, parsed.query, index);
  const silence = stated ? silenceOf(context) : null;
  if (fit < BARS.unrelated || silence === 'nothing') return notFound(context, [first]);
  if (!isRelated(context)) {
    // Code in other words than the ticket's still has its values.
    const result = stated && ruleOnDelivery(withCode(context, best), first, false);
    const valued = parsed.quantities.length > 0 || parsed.messages.length > 0;
    return result && (result.flaw || (result.checked && valued)) ? result : weakMatch(context, first);
  }
  const matches = lead || (support >= BARS.supported && !silence && !isThin(context));
  if (stated) return ruleOnDelivery(withCode(context, best), first, matches);
  // A bug report names much that its fix never touches.
  const lack = lead && parsed.criterion.origin === 'inferred' ? null : lackOf(context);
  if (lack) return lacking(lack, first);
  return matches ? found(context, best, first) : weakMatch(context, first);
}
