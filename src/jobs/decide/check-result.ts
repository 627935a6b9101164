import { checkResultOf } from '../../analysis/policy/gate.ts';
import { skipOutcome } from '../../analysis/policy/skip.ts';
import type { CheckResult } from '../../domain/check.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { headline } from '../../report/wording.ts';
import type { Facts, PullFacts } from '../facts.ts';
import { objectionsTo, scopeOf } from './scope.ts';

/** The check of a pull request that the settings leave out, or null. */
export function skippedResultOf({ pull, rules, skipLabels }: PullFacts): CheckResult | null {
  return skipOutcome({ ...pull, label: skipLabels.find(({ counts }) => counts) ?? null }, rules);
}

/** What this pull request's check says, before passes and other pull requests on its commit. */
export function verifiedResultOf(
  facts: Facts,
  { verification_result: result, awaitsModel }: VerificationRecord,
): CheckResult {
  const { rules, enforce, linked, approvedBy } = facts;
  if (awaitsModel) {
    const notice = `These verdicts are the default engine's, and the model judge may change them.${enforce ? ' The merge is held until it has answered.' : ''}`;
    return {
      conclusion: enforce ? 'action_required' : 'neutral',
      title: `Waiting for the model judge · ${headline(result)}`,
      notices: [notice],
    };
  }
  const { accepted } = facts.memory.ledger;
  const acceptedBy = accepted?.scope === scopeOf(linked.tickets).scope ? accepted.by : null;
  const gate = checkResultOf(
    { tickets: result.tickets, settings: rules, objections: objectionsTo(facts), acceptedBy, approvedBy },
    headline(result),
  );
  const labels = facts.skipLabels.map(
    ({ name }) => `The label \`${name}\` skips this check only when a maintainer other than the author adds it.`,
  );
  const notices = [...gate.notices, ...labels, ...linked.help];
  if (rules.broken === null) return { ...gate, notices };
  const effect = enforce ? 'Merges are held until it is repaired.' : 'The default settings apply until it is repaired.';
  return {
    conclusion: enforce ? 'action_required' : 'neutral',
    title: `The settings file is broken · ${gate.title}`,
    notices: [`${rules.broken} ${effect}`, ...notices],
  };
}
