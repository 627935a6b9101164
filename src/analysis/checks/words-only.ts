import { ignoredParameters } from '../code/bodies.ts';
import { isLogCall } from '../code/log-calls.ts';
import { bodiesOf } from '../code/syntax.ts';
import { isTelling, type QueryTerm } from '../criterion/query.ts';
import { amountsIn } from '../locate/amounts.ts';
import { hasTerm, highest, overlapOf } from '../locate/overlap.ts';
import type { Statement } from '../locate/statements.ts';
import { unreadName } from '../locate/unread-names.ts';
import { asCode } from '../rules/result.ts';
import { singleTermsOf } from '../text/terms.ts';
import { type Answer, type DeliveryCheck, type LocatedCriterion, worstOf } from './check.ts';
import { nameOfStatement, placeOfStatement } from './flaw-at.ts';
import { holdsQuantity } from '../locate/quantity-in-code.ts';
import { saysMessage } from '../locate/texts.ts';

/** For such a criterion, a line of output may be the whole of the work. */
const ASKS_FOR_OUTPUT =
  /\b(?:log(?:s|ged|ging)?(?! (?:in|out))|print\w*|outputs?|display\w*|show[sn]?|warn\w*|messages?|feedback|hints?|summary|progress|stderr|stdout|console|verbose|debug\w*|inform\w*|indicat\w+|diagnostics?|trac(?:e|ed|ing))\b/i;

/** A warning or an error reports what happened. It stands in for nothing. */
const TROUBLE = /warn|err|fatal|exception|critical|severe/i;
const ACTION = /\b[a-z]{3,}ing\b/gi;

/** A new constant has the criterion's value or words, and nothing reads it. */
function unreadConstant({ added, parsed, code, index }: LocatedCriterion): Answer {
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
function ignoredParameter({ added, parsed }: LocatedCriterion): Answer {
  const words = parsed.query.filter((each) => isTelling(each) && each.type !== 'number');
  const isAsked = (name: string) => [...singleTermsOf(name)].every((term) => term[0] === '=' || words.some((each) => each.term === term|| singleTermsOf(each.text).has(term)));
  for (const statement of added.statements) {
    const node = statement.facts[0]?.node;
    if (node?.kind !== 'function' || !node.name || node.decorators || !node.body?.length) continue;
    const name = ignoredParameters(node).find((each) => singleTermsOf(each).size > 0 && isAsked(each));
    const called = name && added.callersOf(node.name).some(({ facts }) => facts.some((each) => each.node.kind === 'call' && each.node.callee === node.name));
    if (!called) continue;
    const reason = `${asCode(node.name)} is given ${asCode(name)}, and never uses it.`;
    return { kind: 'words-only', ...placeOfStatement(statement), status: 'manual', reason };
  }
  return null;
}

/** An address or a version that the criterion spells out stands only in a sentence, such as a help text. */
function onlyMentioned({ added, parsed }: LocatedCriterion): Answer {
  for (const each of parsed.query.filter(({ type, term, aside }) => type === 'number' && !aside && /\..*\./.test(term))) {
    const mention = added.statements.find(({ terms }) => terms.has(each.term));
    if (!mention || added.acting.some(({ named }) => named.has(each.term))) continue;
    const reason = `${asCode(each.text)} is only mentioned in a text of ${nameOfStatement(mention)}: no changed code uses it.`;
    return { kind: 'words-only', ...placeOfStatement(mention), status: 'manual', reason };
  }
  return null;
}

/** The words that a log line says in its own text, without those of the values that it shows. */
function spokenBy({ facts }: Statement): string {
  return facts.flatMap(({ node }) => (node.kind === 'literal' ? String(node.value) : [])).join(' ');
}

/** Nothing else happens in the branch or the function that the log line is in. */
function standsAlone({ facts: [first] }: Statement): boolean {
  const around = first?.parent?.node;
  if (!first || !around || around.kind === 'catch') return false;
  const body = bodiesOf(around).find((each) => each.includes(first.node));
  return body?.every((node) => isLogCall(node) || node.kind === 'jump') ?? false;
}

/** A log line tells of the work, and no code near it does the work. */
function logInItsPlace(log: Statement, { added, parsed, index }: LocatedCriterion): Answer {
  const words = parsed.query.filter((each) => each.type !== 'pair' && each.type !== 'number' && !each.aside);
  const text = spokenBy(log);
  const spoken = new Set(index.termsIn(text));
  const told = words.filter((each) => hasTerm(spoken, each));
  if (told.length < Math.max(2, words.length / 4)) return null;
  const near = added.acting.filter(({ passage }) => passage.symbol === log.passage.symbol);
  const undone = told.filter((each) => !near.some(({ terms }) => hasTerm(terms, each)));
  const nowhere = undone.filter((each) => !added.acting.some(({ terms }) => hasTerm(terms, each)));
  const actions = singleTermsOf(text.match(ACTION)?.join(' ') ?? '');
  const announces = (some: QueryTerm[]): boolean =>
    some.some((each) => [...singleTermsOf(each.text)].some((term) => actions.has(term)));
  const alone = standsAlone(log) && announces(told);
  if (!alone && !announces(undone) && nowhere.filter(isTelling).length < 2) return null;
  const reason = `${nameOfStatement(log)} only logs ${asCode(text.replaceAll('{}', '…'))}: no code there does it.`;
  const sure = alone || (announces(nowhere) && nowhere.length > 1);
  return { kind: 'words-only', ...placeOfStatement(log), status: sure ? 'partial' : 'manual', reason };
}

function logsInItsPlace(located: LocatedCriterion): Answer {
  if (ASKS_FOR_OUTPUT.test(located.parsed.wording.replace(/`[^`]*`/g, ''))) return null;
  const logs = located.added.statements.filter(
    ({ effect, facts: [first] }) =>
      effect === 'logs' && first?.node.kind === 'call' && !TROUBLE.test(first.node.callee),
  );
  return worstOf(logs.map((log) => logInItsPlace(log, located)));
}

/** The match is in a log line or a constant, and nothing acts on it. */
export const wordsOnly: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect: (located) => worstOf([unreadConstant(located), logsInItsPlace(located), ignoredParameter(located), onlyMentioned(located)]),
};
