import { cite } from '../locate/cite.ts';
import { type Hit, weigh } from '../locate/match.ts';
import type { Passage } from '../locate/passages.ts';
import { isLiveTest } from '../locate/related-test.ts';
import { BARS, byMatch, type CriterionContext, isRelated, undecided } from './context.ts';
import { runChecks, withAnswer } from './delivery.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';
import { undocumentedPart } from './uncovered.ts';
import { hitsIn, nameOf, quoteWords } from './wording.ts';

/** Pages that a criterion names without their file's name. */
const PAGES: [asked: RegExp, path: RegExp, name: string][] = [
  [/\breadme\b/i, /readme[^/]*$/i, 'README'],
  [/\b(?:change ?log|release notes)\b/i, /change(?:log|s)|history|news|release/i, 'changelog'],
];
const TESTS_GO =
  /^(?:remove|delete) (?:\S+ ){0,3}tests\b|^(?:\S+ ){0,4}tests (?:are|(?:must|should) be) (?:removed|deleted)/i;
/** Tests and docs put things in their own words, so a part of the criterion's words is enough. */
const ENOUGH = 0.35;

/** Tests, documentation and comments come with the code, and are judged alike. */
function ruleOnCompanion(context: CriterionContext, passages: readonly Passage[], noun: string): RuleResult {
  const { parsed, match, untouched, index, ticket, fit } = context;
  const [best] = passages;
  if (!best) return byRule('missing', `No ${noun} was added or changed.`);
  const first = cite(best, [...parsed.query, ...ticket.title], index);
  if (untouched.length > 0) return byRule('missing', `${listed(untouched.map(asCode))} did not change.`, [first]);

  const { telling } = match;
  const place = best.medium === 'test' || !first.symbol ? nameOf(first) : `${nameOf(first)} in ${asCode(first.path)}`;
  if (
    parsed.criterion.origin === 'repository' ||
    (telling.length === 0 && (fit >= BARS.unrelated || context.topical >= 0.5))
  )
    return byRule('evidenced', `${place} was ${best.symbol?.change === 'added' ? 'added' : 'changed'}.`, [first]);

  // A word that the change has nowhere is likely the ticket's own English.
  const counts = ({ strength, elsewhere, wanted }: Hit): number =>
    strength > 0 || elsewhere || wanted.type !== 'word' ? 1 : 0.3;
  const share = weigh(telling, ({ strength }) => strength) / (weigh(telling, counts) + 0.2);
  const words = quoteWords(hitsIn(best, match.hits, index));
  // A comment on the very symbol that is named needs no other sign.
  const onSymbol = best.medium === 'comments' && telling.length > 0 && telling.every(({ titled }) => titled);
  if (onSymbol) return byRule('evidenced', `${place} has a new comment.`, [first]);
  if (share >= ENOUGH && isRelated(context))
    return byMatch('evidenced', `${place} covers ${words || 'it'}.`, fit, [first]);
  const absent = quoteWords(
    telling.filter(({ strength }) => strength === 0),
    'or',
  );
  const reason = `${place} changed, but ${absent ? `no changed ${noun} has ${absent}` : 'may be about something else'}.`;
  const silent = share === 0 && weigh(telling, counts) >= 1 && context.topical < 0.5;
  return fit < BARS.unrelated || silent ? byMatch('missing', reason, 1 - fit / 2, [first]) : undecided(reason, [first]);
}

export function ruleOnTests(context: CriterionContext): RuleResult {
  if (TESTS_GO.test(context.parsed.wording)) {
    const gone = context.ranked.filter(({ added, removed }) => removed.length > added.length);
    return gone.length > 0 ? ruleOnCompanion(context, gone, 'test') : byRule('missing', 'No test was removed.');
  }
  const tests = context.ranked.filter((passage) => passage.medium !== 'test' || isLiveTest(passage));
  const result = ruleOnCompanion(context, tests, 'test');
  const [best] = tests;
  return best && result.status === 'evidenced'
    ? withAnswer(result, runChecks({ ...context, best, deciding: tests, clauses: [] }))
    : result;
}

export function ruleOnDocs(context: CriterionContext): RuleResult {
  const written = context.ranked.filter(
    ({ added }) => added.length > 0 || /\b(?:remov|delet|no longer)/i.test(context.parsed.wording),
  );
  const asked = PAGES.filter(([pattern]) => pattern.test(context.parsed.wording));
  const pages = written.filter(({ file }) => asked.some(([, path]) => path.test(file.path)));
  const lacking = asked.filter(([, path]) => !pages.some(({ file }) => path.test(file.path))).map(([, , name]) => name);
  const open = asked.length === 0 || /\bor\b|\w\/\w/.test(context.parsed.wording);
  if (!open && pages.length === 0) return byRule('missing', `The ${listed(lacking, 'and the')} did not change.`);
  const result = ruleOnCompanion(context, pages.length > 0 ? pages : written, 'documentation');
  if (result.status !== 'evidenced') return result;
  const unwritten = undocumentedPart(context);
  if (unwritten) return undecided(`${result.reason.slice(0, -1)}, but ${unwritten}.`, result.evidence);
  if (open || lacking.length === 0) return result;
  return {
    ...result,
    status: 'partial',
    reason: `${result.reason.slice(0, -1)}, but the ${listed(lacking)} did not change.`,
  };
}

export function ruleOnComments(context: CriterionContext): RuleResult {
  return ruleOnCompanion(context, context.ranked, 'comment');
}
