import type { Syntax } from '../../../domain/syntax-facts.ts';
import type { Codebase } from '../../code/codebase.ts';
import type { Fact } from '../../code/file-facts.ts';
import { allNodes, partsOf } from '../../code/syntax.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

const CONTENTS =
  /\b(?:e-?mail|text|sms|message|notification|receipt|reminder|confirmation)\b[^,.;]{0,40}? (?:stating|showing|giving|naming|listing|containing|with|that (?:states|shows|gives|names|includes)) ((?:the|its|their) [^.;]+)/i;
const ITEM = /(?:, and|,| and) (?=the |its |their |how )/;

/** How many values a text fills in. A bare name may be a whole text or a whole record, and so may hold any number. */
function valuesIn(node: Syntax, file: Fact['file'], code: Codebase, filled = false): number {
  const defined = filled ? null : code.expressionOf(node, file);
  if (defined) return valuesIn(defined.node, defined.file, code, defined.node.kind === 'name');
  const parts = partsOf(node);
  const isText = (part: Syntax) =>
    allNodes([part]).some((each) => each.kind === 'literal' && typeof each.value === 'string');
  if (node.kind === 'literal') return parts.length;
  if (node.kind === 'pair') return valuesIn(node.value, file, code, filled);
  if (!parts.some(isText)) return filled ? 1 : Number.POSITIVE_INFINITY;
  // A call that is filled in, such as `date.format("d MMM")`, is one value.
  const inner = parts.reduce((sum, part) => sum + valuesIn(part, file, code, true), 0);
  return Math.max(inner, Number(filled && node.kind === 'call'));
}

/** "An email stating the amount and the date" needs a text that fills in two values. */
export function compareContents({ parsed, added, code }: LocatedCriterion): Answer {
  const items = CONTENTS.exec(parsed.wording)?.[1]?.split(ITEM) ?? [];
  const sends = items.length > 0 ? added.acting.filter(({ named }) => named.has('~sending')) : [];
  const counted = sends.flatMap((statement) => {
    const call = statement.facts.find(({ node }) => node.kind === 'call' && node.args.length > 1);
    // The first argument is the address.
    const texts = call?.node.kind === 'call' ? call.node.args.slice(1) : [];
    return call ? { statement, values: texts.reduce((sum, text) => sum + valuesIn(text, call.file, code), 0) } : [];
  });
  const [first] = counted;
  if (!first || counted.some(({ values }) => values >= items.length)) return null;
  const reason = `The message in ${nameOfStatement(first.statement)} fills in fewer values than the criterion lists: “${items.join('”, “')}”.`;
  return { kind: 'value', ...placeOfStatement(first.statement), status: 'manual', reason };
}
