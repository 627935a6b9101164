import { checkResultOf } from '../../analysis/policy/gate.ts';
import { skipLabelsOf, skipOutcome } from '../../analysis/policy/skip.ts';
import type { CheckResult } from '../../domain/check.ts';
import type { VerificationRecord } from '../../domain/record.ts';
import { sameName } from '../../domain/reference.ts';
import { headline } from '../../report/wording.ts';
import type { Linked } from './linked-tickets.ts';
import type { PullView } from './read-pull.ts';
import { objectionsTo, scopeOf } from './scope.ts';

export interface Skipping {
  outcome: CheckResult | null;
  /** Why a skip label does not count. */
  notices: string[];
}

/** In enforce mode a skip label counts only from a maintainer other than the author. */
export async function readSkipping({
  api,
  pull,
  rules,
  enforce,
}: Pick<PullView, 'api' | 'pull' | 'rules' | 'enforce'>): Promise<Skipping> {
  const notices: string[] = [];
  for (const name of skipLabelsOf(pull.labels, rules)) {
    const by = enforce ? await api.labelledBy(pull.number, name) : null;
    if (!enforce || (by && !sameName(by, pull.author) && (await api.canWrite(by)))) {
      return { outcome: skipOutcome({ ...pull, label: { name, by } }, rules), notices: [] };
    }
    notices.push(`The label \`${name}\` skips this check only when a maintainer other than the author adds it.`);
  }
  return { outcome: skipOutcome({ ...pull, label: null }, rules), notices };
}

/** What this pull request's check says, before passes and other pull requests on its commit. */
export function decide(
  view: PullView,
  linked: Linked,
  record: VerificationRecord,
  skipping: Skipping,
  approvedBy: string[],
): CheckResult {
  const { pull, rules, enforce } = view;
  const { accepted, linked: everLinked } = view.memory.ledger;
  const facts = {
    tickets: record.verification_result.tickets,
    settings: rules,
    objections: [
      ...objectionsTo(pull, linked.tickets, everLinked),
      ...record.verification_result.tickets
        .filter((ticket) => ticket.criteria_changes)
        .map(({ key }) => `Criteria of \`${key}\` were removed or reworded.`),
    ],
    approvedBy,
    acceptedBy: accepted?.scope === scopeOf(linked.tickets).scope ? accepted.by : null,
  };
  const outcome = checkResultOf(facts, headline(record.verification_result));
  const notices = [...outcome.notices, ...skipping.notices, ...linked.help];
  if (rules.broken === null) return { ...outcome, notices };
  const effect = enforce ? 'Merges are held until it is repaired.' : 'The default settings apply until it is repaired.';
  return {
    conclusion: enforce ? 'action_required' : 'neutral',
    title: `The settings file is broken · ${outcome.title}`,
    notices: [`${rules.broken} ${effect}`, ...notices],
  };
}
