import type { Syntax } from '../../../domain/syntax-facts.ts';
import { allNodes, lastName, nameUsedBy } from '../../code/syntax.ts';
import { wordsIn } from '../../locate/node-text.ts';
import type { Statement } from '../../locate/statements.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

const DESCENDING = /\b(?:(?:newest|latest|most recent|highest|largest|biggest)(?: \w+)? first|descending)\b/i;
const ASCENDING =
  /\b(?:(?:oldest|earliest|soonest|lowest|smallest|cheapest)(?: \w+)? first|ascending|alphabetical(?:ly)?)\b/i;
const SORTS = /^(?:(?:to)?sort(?:ed|_?by|slice|func)?|slice(?:stable)?|order_?by\w*)$/i;
const TURNS = /revers|desc(?:ending)?\b/i;

/** Whether a comparing function takes its second parameter first, as `(a, b) => b.at - a.at` does. */
function comparesBackwards(node: Syntax): boolean | null {
  if (node.kind !== 'function' || node.parameters.length !== 2) return null;
  const [only, more] = node.body ?? [];
  if (only?.kind !== 'return' || more || !only.value) return null;
  const { value } = only;
  const names = node.parameters.map(({ name }) => name);
  const first = wordsIn(value)
    .split(/[ .]/)
    .find((word) => names.includes(word));
  const greater = value.kind === 'binary' ? value.op[0] === '>' : lastName(nameUsedBy(value) ?? '') === 'After';
  return first && value.kind !== 'if' ? (first === names[1]) !== greater : null;
}

function isDescending({ facts, text }: Statement): boolean | null {
  const sort = facts.find(({ node }) => node.kind === 'call' && SORTS.test(lastName(node.callee)))?.node;
  if (sort?.kind !== 'call') return null;
  const parts = allNodes(sort.args);
  const backwards = parts.map(comparesBackwards).find((each) => each !== null);
  // A comparing function that stands elsewhere could go either way.
  if (backwards === undefined && sort.args.at(-1)?.kind === 'name' && sort.callee !== 'sorted') return null;
  if (backwards === undefined && parts.some((node) => node.kind === 'function' && node.parameters.length > 1))
    return null;
  const negative = parts.some(
    (node) => node.kind === 'negative' || (node.kind === 'literal' && /^-\w/.test(String(node.value))),
  );
  const turned = TURNS.test(text) && !/reverse ?= ?False/.test(text);
  return (backwards ?? negative) !== turned;
}

/** "Newest first" against the direction of the added sorts. */
export function compareOrder({ parsed, added }: LocatedCriterion): Answer {
  const [down, up] = [DESCENDING.exec(parsed.wording), ASCENDING.exec(parsed.wording)];
  const said = down ?? up;
  if (!said || (down && up)) return null;
  const sorts = added.acting.filter((statement) => isDescending(statement) !== null);
  const [first] = sorts;
  if (!first) return null;
  if (sorts.some((statement) => isDescending(statement) === Boolean(down))) return 'agrees';
  if (added.acting.some((statement) => !sorts.includes(statement) && TURNS.test(statement.text))) return null;
  const reason = `${nameOfStatement(first)} sorts in ${down ? 'ascending' : 'descending'} order, but the criterion says “${said[0]}”.`;
  return { kind: 'inverted', ...placeOfStatement(first), status: 'manual', reason };
}
