import type { NoAnswer } from '../../domain/model.ts';
import type { Findings, Verdict } from '../../domain/verdict.ts';
import { asCode } from '../rules/result.ts';

function notesOn(unanswered: ReadonlyMap<Verdict, NoAnswer>): string[] {
  const numbers = new Map<string, number[]>();
  for (const [{ number }, { cause }] of unanswered) numbers.set(cause, [...(numbers.get(cause) ?? []), number]);
  return [...numbers].map(([cause, list]) => {
    const which = `${list.length > 1 ? 'criteria' : 'criterion'} ${list.sort((a, b) => a - b).join(', ')}`;
    return `The model judge gave no verdict on ${which}, so the default engine's stands: ${cause}.`;
  });
}

/** The engine's advice on a ticket in which it found nothing, such as "Is it the right ticket?", may no longer hold. */
function adviceThatHolds({ tickets, recommendations }: Findings, judged: ReadonlyMap<Verdict, Verdict>): string[] {
  const isFound = (row: Verdict | undefined) => row !== undefined && row.status !== 'missing';
  const overturned = tickets.filter(({ criteria }) => {
    const matched = criteria.filter(({ origin, basis }) => origin !== 'repository' && basis === 'match');
    return !matched.some(isFound) && matched.some((row) => isFound(judged.get(row)));
  });
  return recommendations.filter((text) => !overturned.some(({ key }) => text.includes(asCode(key))));
}

/** The engine's findings with the model's verdicts in their places, and a note for each that it did not give. */
export function withModelVerdicts<T extends Findings>(
  findings: T,
  outcomes: ReadonlyMap<Verdict, Verdict | NoAnswer>,
): T {
  const judged = new Map<Verdict, Verdict>();
  const unanswered = new Map<Verdict, NoAnswer>();
  for (const [row, outcome] of outcomes) {
    if ('cause' in outcome) unanswered.set(row, outcome);
    else if (outcome !== row) judged.set(row, outcome);
  }
  const cited = [...judged.values()].flatMap((row) => (row.status === 'missing' ? [] : row.evidence));
  return {
    ...findings,
    tickets: findings.tickets.map((ticket) => ({
      ...ticket,
      criteria: ticket.criteria.map((row) => judged.get(row) ?? row),
    })),
    unexplained: findings.unexplained.filter(
      ({ path, symbol }) => !cited.some((evidence) => evidence.path === path && evidence.symbol === symbol),
    ),
    recommendations: [...notesOn(unanswered), ...adviceThatHolds(findings, judged)],
  };
}
