import { isBinding } from '../../domain/ticket.ts';
import type { Findings, Question, Verdict } from '../../domain/verdict.ts';
import { asCode } from '../rules/result.ts';
import { rowsOf } from '../score.ts';
import { Consultation, type JudgeOptions, type Setback } from './consultation.ts';
import { judgeVerdict } from './judge-verdict.ts';
import { Viewer } from './view.ts';

function notesOn(setbacks: ReadonlyMap<Verdict, Setback>): string[] {
  const numbers = new Map<string, number[]>();
  for (const [{ number }, { cause }] of setbacks) numbers.set(cause, [...(numbers.get(cause) ?? []), number]);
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

/** Has a model review the default engine's findings. `degraded` says that a failure kept it from some. */
export async function judgeFindings(
  { change }: Question,
  findings: Findings,
  options: JudgeOptions,
): Promise<{ findings: Findings; degraded: boolean }> {
  const viewer = new Viewer(change);
  const consultation = new Consultation(options);
  const judged = new Map<Verdict, Verdict>();
  const setbacks = new Map<Verdict, Setback>();
  // The criteria that count in the score have the first claim on the tokens.
  const rows = rowsOf(findings).sort((a, b) => Number(isBinding(b.origin)) - Number(isBinding(a.origin)));
  for (const row of rows) {
    const outcome = await judgeVerdict(row, viewer, consultation);
    if ('cause' in outcome) setbacks.set(row, outcome);
    else if (outcome !== row) judged.set(row, outcome);
  }

  const cited = [...judged.values()].flatMap((row) => (row.status === 'missing' ? [] : row.evidence));
  return {
    findings: {
      tickets: findings.tickets.map((ticket) => ({
        ...ticket,
        criteria: ticket.criteria.map((row) => judged.get(row) ?? row),
      })),
      unexplained: findings.unexplained.filter(
        ({ path, symbol }) => !cited.some((evidence) => evidence.path === path && evidence.symbol === symbol),
      ),
      recommendations: [...notesOn(setbacks), ...adviceThatHolds(findings, judged)],
    },
    degraded: [...setbacks.values()].some(({ failure }) => failure),
  };
}
