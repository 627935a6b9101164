import { isBinding } from '../../domain/ticket.ts';
import type { Signals } from '../../domain/verdict.ts';
import { asksForGreenCi } from '../criterion/kind.ts';
import { isForeign } from '../criterion/language.ts';
import { orAlreadyMet } from './already-met.ts';
import { ruleOnBehaviour } from './behaviour.ts';
import { ruleOnCi } from './ci.ts';
import { ruleOnComments, ruleOnDocs, ruleOnTests } from './companions.ts';
import { type CriterionContext, isRelated } from './context.ts';
import { ruleOnFileMove } from './file-move.ts';
import { ruleOnProhibition } from './prohibition.ts';
import { ruleOnRemoval } from './removal.ts';
import { asCode, byRule, listed, type RuleResult } from './result.ts';
import { ruleOnReviews } from './reviews.ts';

/** "Docs are updated if needed" leaves it to the author whether anything is to be done. */
const OPTIONAL =
  /^\W?optional(?:ly)?[:)\]]|\((?:optional|nice to have)\)|\b(?:if|where|as) (?:needed|necessary|applicable|appropriate|relevant|feasible|possible|practical)\)?\.?$/i;
/** Other criteria may name a file only to say where something happens. */
const ASKS_FOR_EDIT = /^in |^\S+\.\w+\W* |\b(?:add|creat|updat|modif|edit|remov|delet|chang)(?:e|y|ed|ied)?\b/i;

function byKind(context: CriterionContext, signals: Signals): RuleResult {
  const { kind, wording } = context.parsed;
  const move = ruleOnFileMove(wording, context.change);
  if (move) return move;
  switch (kind) {
    case 'ci':
      return ruleOnCi(wording, signals.ci);
    case 'review':
      return ruleOnReviews(wording, signals.reviews);
    case 'person':
      return byRule('manual', 'Needs a person: no change could show it.');
    case 'measurement':
      return byRule('manual', 'Needs a measurement, which a diff cannot give.');
    case 'tests':
      return ruleOnTests(context);
    case 'docs':
      return ruleOnDocs(context);
    case 'comments':
      return ruleOnComments(context);
    case 'removal':
      return ruleOnRemoval(context);
    case 'prohibition':
    case 'unchanged':
      return ruleOnProhibition(context);
    case 'behaviour':
      return ruleOnBehaviour(context);
  }
}

/** "Tests cover the parser; lint passes" is met only once the checks are green too. */
function withChecks(result: RuleResult, { parsed: { kind, wording } }: CriterionContext, { ci }: Signals): RuleResult {
  if (result.status !== 'evidenced' || kind === 'ci' || !asksForGreenCi(wording)) return result;
  const checks = ruleOnCi(wording, ci);
  if (checks.status !== 'unchecked' && checks.status !== 'contradicted') return result;
  return {
    ...result,
    status: checks.status === 'unchecked' ? 'unchecked' : 'partial',
    reason: `${result.reason} ${checks.reason}`,
  };
}

/** Unknown is not missing, and only what a team wrote down as a criterion can be held against a change. */
function withoutUnfairCharge(result: RuleResult, context: CriterionContext): RuleResult {
  const { parsed, change, untouched } = context;
  const { status, reason } = result;
  const softened = (to: RuleResult['status'], why: string): RuleResult => ({
    ...result,
    status: to,
    reason: why,
    confidence: 0.5,
  });
  if (status !== 'missing' && status !== 'contradicted' && status !== 'partial') return result;
  if (status === 'missing' && isForeign(parsed.wording))
    return softened('manual', 'Needs a person: it is not in the language of the code, so its words cannot be matched.');
  if (status === 'missing' && OPTIONAL.test(parsed.wording))
    return softened('manual', `${reason} A person must say whether it is needed.`);
  if (!isBinding(parsed.criterion.origin))
    return softened(
      'manual',
      status === 'missing' && result.basis === 'match'
        ? 'Nothing shares its words, though the change may still answer it.'
        : reason,
    );
  const ignored = change.ignored.find((path) => parsed.wording.includes(path.slice(path.lastIndexOf('/') + 1)));
  if (ignored && !result.flaw)
    return softened(
      'manual',
      `Needs a person: ${asCode(ignored)} changed, but lockfiles and generated files are not read.`,
    );
  const namesFile = parsed.files.some((name) => untouched.includes(name));
  if (namesFile && !result.flaw && isRelated(context) && !ASKS_FOR_EDIT.test(parsed.wording))
    return softened('manual', `${reason} A person must say whether it had to.`);
  if (status !== 'missing' || change.unread.length === 0) return result;
  return softened('unchecked', `Not found, but ${listed(change.unread.map(({ path }) => asCode(path)))} went unread.`);
}

export function applyRules(context: CriterionContext, signals: Signals): RuleResult {
  return withoutUnfairCharge(withChecks(orAlreadyMet(byKind(context, signals), context), context, signals), context);
}
