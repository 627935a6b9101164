import { ignoredParameters } from '../../code/bodies.ts';
import { isTelling } from '../../criterion/query.ts';
import { amountsIn } from '../../locate/amounts.ts';
import { highest, overlapOf } from '../../locate/overlap.ts';
import { holdsQuantity } from '../../locate/quantity-in-code.ts';
import { saysMessage } from '../../locate/texts.ts';
import { unreadName } from '../../locate/unread-names.ts';
import { asCode } from '../../rules/result.ts';
import { singleTermsOf } from '../../text/terms.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

/** A new constant has the criterion's value or words, and nothing reads it. */
export function unreadConstant({ added, parsed, code, index }: LocatedCriterion): Answer {
  const unread = added.statements.filter(({ effect }) => effect === 'unread');
  if (unread.length === 0) return null;
  const unmet = parsed.quantities.filter((each) => !added.amounts.some((amount) => holdsQuantity(amount, each)));
  const unsaid = parsed.messages.filter((text) => !added.acting.some((each) => saysMessage(each, text, code)));
  const valued = unread.find(
    (statement) =>
      amountsIn(statement, code).some((amount) => unmet.some((each) => holdsQuantity(amount, each))) ||
      unsaid.some((text) => saysMessage(statement, text, code)),
  );
  const closest = highest([...added.acting, ...unread], (each) => overlapOf(each, parsed.query, index));
  const statement = valued ?? closest;
  const name = statement?.facts[0] && unreadName(statement.facts[0], code);
  // A constant that the criterion names may be meant for other programs.
  if (!name || parsed.wording.includes(name)) return null;
  const reason = `${asCode(name)} is declared, but no code acts on it.`;
  return { kind: 'words-only', ...placeOfStatement(statement), status: valued ? 'partial' : 'manual', reason };
}

/** A function is handed what the criterion is about, and ignores it. */
export function ignoredParameter({ added, parsed }: LocatedCriterion): Answer {
  const words = parsed.query.filter((each) => isTelling(each) && each.type !== 'number');
  const isAsked = (name: string) =>
    singleTermsOf(name).size > 0 &&
    [...singleTermsOf(name)].every(
      (term) => term[0] === '=' || words.some((each) => each.term === term || singleTermsOf(each.text).has(term)),
    );
  for (const statement of added.statements) {
    const node = statement.facts[0]?.node;
    if (node?.kind !== 'function' || !node.name || node.decorators || !node.body?.length) continue;
    const asked = node.parameters.map(({ name }) => name).filter(isAsked);
    const name = asked.length > 0 && ignoredParameters(node).find((each) => asked.includes(each));
    const called =
      name &&
      added
        .callersOf(node.name)
        .some(({ facts }) => facts.some((each) => each.node.kind === 'call' && each.node.callee === node.name));
    if (!called) continue;
    const reason = `${asCode(node.name)} is given ${asCode(name)}, and never uses it.`;
    return { kind: 'words-only', ...placeOfStatement(statement), status: 'manual', reason };
  }
  return null;
}

/** An address or a version that the criterion spells out stands only in a sentence, such as a help text. */
export function onlyMentioned({ added, parsed }: LocatedCriterion): Answer {
  for (const each of parsed.query.filter(
    ({ type, term, aside }) => type === 'number' && !aside && /\..*\./.test(term),
  )) {
    const mention = added.statements.find(({ terms }) => terms.has(each.term));
    if (!mention || added.acting.some(({ named }) => named.has(each.term))) continue;
    const reason = `${asCode(each.text)} is only mentioned in a text of ${nameOfStatement(mention)}: no changed code uses it.`;
    return { kind: 'words-only', ...placeOfStatement(mention), status: 'manual', reason };
  }
  return null;
}
