import type { Quantity } from '../../criterion/quantities.ts';
import { highest, isAbout, overlapOf } from '../../locate/overlap.ts';
import { holdsQuantity } from '../../locate/quantity-in-code.ts';
import type { Statement } from '../../locate/statements.ts';
import { statusesIn } from '../../locate/statuses.ts';
import { saysMessage } from '../../locate/texts.ts';
import { asCode } from '../../rules/result.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { absentValue, nameOfStatement, placeOfStatement } from '../flaw-at.ts';

/** A router or a framework gives these by itself: for a role, a schema, an unknown id, or a handler that returns. */
const GIVEN_BY_FRAMEWORKS = [200, 201, 204, 400, 401, 403, 404, 405, 422];

/** The statement holds the criterion's message, or runs on a condition that holds its number. */
function isSingledOut(statement: Statement, { parsed, added, code }: LocatedCriterion): boolean {
  const limits = parsed.quantities.filter(({ form }) => form !== 'status');
  const lines = statement.facts.flatMap(({ guard }) => (guard?.holds ? guard.test.line : []));
  return (
    parsed.messages.some((message) => saysMessage(statement, message, code)) ||
    added.amounts.some(
      (amount) =>
        amount.statement.path === statement.path &&
        lines.includes(amount.fact.node.line) &&
        limits.some((limit) => holdsQuantity(amount, limit)),
    )
  );
}

export function compareStatus({ amount: status, text }: Quantity, located: LocatedCriterion): Answer {
  const { added, code, parsed, ticket, index, match } = located;
  const answers = added.acting
    .map((statement) => ({ statement, statuses: statusesIn(statement, code) }))
    .filter(({ statuses }) => statuses.some((each) => each >= 400 === status >= 400));
  const singled = answers.filter(({ statement }) => isSingledOut(statement, located));
  const own = parsed.quantities.map(({ amount }) => amount);
  const wrong = singled.filter(({ statuses }) => !statuses.some((each) => own.includes(each)));
  const mistaken = wrong.length > 0 && wrong.length === singled.length;
  if (!mistaken && answers.some(({ statuses }) => statuses.includes(status))) return 'agrees';

  const asked = ticket.criteria.flatMap(({ quantities }) => quantities.map(({ amount }) => amount));
  const free = answers.filter(
    ({ statement, statuses }) => !statuses.some((each) => asked.includes(each)) && isAbout(statement, parsed.query),
  );
  const rival = highest(mistaken ? wrong : free, ({ statement }) => overlapOf(statement, parsed.query, index));
  const hit = match.hits.find(({ wanted }) => wanted.term === text);
  const implicit = GIVEN_BY_FRAMEWORKS.includes(status);
  if (!mistaken && (hit?.strength || (implicit && hit?.elsewhere))) return null;
  if (!rival) return absentValue(asCode(text), located);
  const reason = `${nameOfStatement(rival.statement)} answers ${rival.statuses[0]}, but the criterion says ${status}.`;
  return { kind: 'value', ...placeOfStatement(rival.statement), status: 'contradicted', reason };
}
