import { definedName } from '../../code/definitions.ts';
import { isAbout } from '../../locate/overlap.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

const STATE = '`?(true|yes|on|enabled|false|no|off|disabled)`?';
const DEFAULT = new RegExp(
  `\\bdefault(?:s to|ing to| is| value (?:is|of)|:) ${STATE}(?! [a-z]+ing)\\b|\\b${STATE} by default\\b`,
  'i',
);
const NAMES_A_DEFAULT = /^(?:default|initial)(?:_?value)?$/i;

/** "Off by default" against the `default: true` of the option that the criterion is about. */
export function compareDefault({ parsed, added, deciding }: LocatedCriterion): Answer {
  const [, after, before] = DEFAULT.exec(parsed.wording) ?? [];
  const said = after ?? before;
  if (!said) return null;
  const defaults = added.acting
    .filter((statement) => deciding.includes(statement.passage) || isAbout(statement, parsed.query))
    .flatMap((statement) =>
      statement.facts.flatMap(({ node, parent }) => {
        const named = parent && NAMES_A_DEFAULT.test(definedName(parent.node) ?? '');
        return named && node.kind === 'literal' && typeof node.value === 'boolean'
          ? [{ statement, on: node.value }]
          : [];
      }),
    );
  const [first] = defaults;
  if (!first) return null;
  if (defaults.some(({ on }) => on === /^(?:true|yes|on|enabled)$/i.test(said))) return 'agrees';
  const reason = `The default in ${nameOfStatement(first.statement)} is \`${first.on}\`, but the criterion says “${said}”.`;
  return { kind: 'value', ...placeOfStatement(first.statement), status: 'contradicted', reason };
}
