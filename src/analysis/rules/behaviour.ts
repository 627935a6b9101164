import { isBinding } from '../../domain/ticket.ts';
import type { Evidence } from '../../domain/verdict.ts';
import { cite } from '../locate/cite.ts';
import { locateClauses } from '../locate/clause-code.ts';
import { IN_CHANGED_LINE, weigh } from '../locate/match.ts';
import type { Passage } from '../locate/passages.ts';
import { testOf } from '../locate/related-test.ts';
import { BARS, byMatch, type CriterionContext, isRelated, undecided } from './context.ts';
import { runChecks, withAnswer } from './delivery.ts';
import { isThin, lackOf, silenceOf } from './lacks.ts';
import { asCode, listed, type RuleResult } from './result.ts';
import { hitsIn, nameOf, quoteWords } from './wording.ts';

/** In the benchmark, about one in four things that seem to be lacking is an example, or goes by another name. */
const PARTIAL_CONFIDENCE = 0.75;

function absentWords({ match }: CriterionContext): string {
  return quoteWords(
    match.telling.filter(({ strength }) => strength < IN_CHANGED_LINE),
    'or',
  );
}

function found({ match, index, parsed, fit, support }: CriterionContext, best: Passage, first: Evidence): RuleResult {
  const tested = best.medium === 'code' ? testOf(best, parsed.query, index) : null;
  const test = tested && cite(tested, parsed.query, index);
  const place = `${nameOf(first)}${best.symbol?.name && best.symbol.change === 'added' ? ' (new)' : ''}`;
  const words = quoteWords(hitsIn(best, match.hits, index));
  const reason = `${place} matches ${words || 'its wording'}${test ? `, tested by ${nameOf(test)}` : ''}.`;
  return byMatch('evidenced', reason, fit * (0.8 + 0.2 * support), test ? [first, test] : [first]);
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
  const described = isRelated(context) && weigh(match.hits, ({ elsewhere }) => elsewhere) > match.total / 2;
  return described
    ? undecided('Only tests or documentation speak of it: no code changed.')
    : byMatch('missing', 'No code changed.', 1 - fit / 2);
}

export function ruleOnBehaviour(context: CriterionContext): RuleResult {
  const {
    parsed,
    match,
    ranked: [best],
    index,
    fit,
    support,
  } = context;
  if (match.telling.length === 0 && !(best && isRelated(context)))
    return undecided('Needs a person: it names nothing to look for.');
  if (!context.possible) return withoutCode(context);
  if (!best) return notFound(context, []);

  const first = cite(best, parsed.query, index);
  const silence = isBinding(parsed.criterion.origin) ? silenceOf(context) : null;
  if (fit < BARS.unrelated || silence === 'nothing') return notFound(context, [first]);
  if (isRelated(context)) {
    // A bug report names much that its fix never touches.
    const lack = context.lead && parsed.criterion.origin === 'inferred' ? null : lackOf(context, best);
    if (lack) return byMatch('partial', `${nameOf(first)} is related, but ${lack}.`, PARTIAL_CONFIDENCE, [first]);
    const clauses = locateClauses(parsed, context.added, index);
    const deciding = [...new Set([best, ...clauses.flatMap(({ statements }) => statements[0]?.passage ?? [])])];
    const answer = isBinding(parsed.criterion.origin) ? runChecks({ ...context, best, deciding, clauses }) : null;
    if (answer || context.lead || (support >= BARS.supported && !silence && !isThin(context)))
      return withAnswer(found(context, best, first), answer);
  }
  const absent = absentWords(context);
  return undecided(
    `${nameOf(first)} may serve it, but ${absent ? `no changed line has ${absent}` : 'the match is weak'}.`,
    [first],
  );
}
