import { isBinding } from '../../domain/ticket.ts';
import type { Signals } from '../../domain/verdict.ts';
import { asksForGreenCi } from '../criterion/kind.ts';
import { isForeign } from '../criterion/language.ts';
import { byRule, code, listed, type Ruling } from '../ruling.ts';
import { ruleOnBehaviour } from './behaviour.ts';
import { ruleOnCi } from './ci.ts';
import { ruleOnComments, ruleOnDocs, ruleOnTests } from './companions.ts';
import type { Hearing } from './hearing.ts';
import { ruleOnProhibition } from './prohibition.ts';
import { ruleOnRemoval } from './removal.ts';
import { ruleOnReviews } from './reviews.ts';

/** "Docs are updated if needed" leaves it to the author whether anything is to be done. */
const OPTIONAL =
  /^\W?optional(?:ly)?[:)\]]|\((?:optional|nice to have)\)|\b(?:if|where|as) (?:needed|necessary|applicable|appropriate|relevant|feasible|possible|practical)\)?\.?$/i;

function byKind(hearing: Hearing, signals: Signals): Ruling {
  const { kind, wording } = hearing.reading;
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
      return ruleOnTests(hearing);
    case 'docs':
      return ruleOnDocs(hearing);
    case 'comments':
      return ruleOnComments(hearing);
    case 'removal':
      return ruleOnRemoval(hearing);
    case 'prohibition':
    case 'unchanged':
      return ruleOnProhibition(hearing);
    case 'behaviour':
      return ruleOnBehaviour(hearing);
  }
}

/** "Tests cover the parser; lint passes" is met only once the checks are green too. */
function withChecks(ruling: Ruling, { reading: { kind, wording } }: Hearing, { ci }: Signals): Ruling {
  if (ruling.status !== 'evidenced' || kind === 'ci' || !asksForGreenCi(wording)) return ruling;
  const checks = ruleOnCi(wording, ci);
  if (checks.status !== 'unchecked' && checks.status !== 'contradicted') return ruling;
  return {
    ...ruling,
    status: checks.status === 'unchecked' ? 'unchecked' : 'partial',
    reason: `${ruling.reason} ${checks.reason}`,
  };
}

/** Unknown is not missing, and only what a team wrote down as a criterion can be held against a change. */
function withoutUnfairCharge(ruling: Ruling, { reading, change }: Hearing): Ruling {
  const { status, reason } = ruling;
  const softened = (to: Ruling['status'], why: string): Ruling => ({
    ...ruling,
    status: to,
    reason: why,
    confidence: 0.5,
  });
  if (status !== 'missing' && status !== 'contradicted' && status !== 'partial') return ruling;
  if (status === 'missing' && isForeign(reading.wording))
    return softened('manual', 'Needs a person: it is not in the language of the code, so its words cannot be matched.');
  if (status === 'missing' && OPTIONAL.test(reading.wording))
    return softened('manual', `${reason} A person must say whether it is needed.`);
  if (!isBinding(reading.criterion.origin))
    return softened(
      'manual',
      status === 'missing' && ruling.basis === 'match'
        ? 'Nothing shares its words, though the change may still answer it.'
        : reason,
    );
  if (status !== 'missing' || change.unread.length === 0) return ruling;
  return softened('unchecked', `Not found, but ${listed(change.unread.map(({ path }) => code(path)))} went unread.`);
}

export function settle(hearing: Hearing, signals: Signals): Ruling {
  return withoutUnfairCharge(withChecks(byKind(hearing, signals), hearing, signals), hearing);
}
