import { isLogCall } from '../code/log-calls.ts';
import { bodiesOf } from '../code/syntax.ts';
import { isTelling, type QueryTerm } from '../criterion/query.ts';
import { amountsIn } from '../locate/amounts.ts';
import { hasTerm, highest, overlapOf } from '../locate/overlap.ts';
import type { Statement } from '../locate/statements.ts';
import { unreadName } from '../locate/unread-names.ts';
import { asCode } from '../rules/result.ts';
import { termsOf } from '../text/terms.ts';
import type { Answer, DeliveryCheck, LocatedCriterion } from './check.ts';
import { nameOfStatement, placeOfStatement } from './flaw-at.ts';
import { holdsQuantity } from './quantity-in-code.ts';
import { saysMessage } from './value/messages.ts';

/** For such a criterion, a line of output may be the whole of the work. */
const ASKS_FOR_OUTPUT =
  /\b(?:log(?:s|ged|ging)?(?! (?:in|out))|print\w*|outputs?|display\w*|show[sn]?|warn\w*|messages?|feedback|hints?|summary|progress|stderr|stdout|console|verbose|debug\w*|inform\w*|indicat\w+|diagnostics?|audit\w*|trac(?:e|ed|ing))\b/i;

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
function logInItsPlace({ added, parsed, index }: LocatedCriterion): Answer {
  if (ASKS_FOR_OUTPUT.test(parsed.wording.replace(/`[^`]*`/g, ''))) return null;
  const words = parsed.query.filter((each) => each.type !== 'pair' && each.type !== 'number' && !each.aside);
  const logs = added.statements.filter(({ effect }) => effect === 'logs');
  const log = highest(logs, (each) => overlapOf({ ...each, around: new Set() }, parsed.query, index));
  if (!log) return null;
  const spoken = new Set(index.termsIn(spokenBy(log)));
  const told = words.filter((each) => hasTerm(spoken, each) || each.also.length > 0 && termsOf(each.text).some((term) => spoken.has(term)));
  const near = added.acting.filter(({ passage }) => passage.symbol === log.passage.symbol);
  const isDoneBy = (statements: Statement[]) => (each: QueryTerm) => statements.some(({ terms }) => hasTerm(terms, each));
  const undone = told.filter((each) => !isDoneBy(near)(each));
  const nowhere = undone.filter((each) => !isDoneBy(added.acting)(each));
  const alone = standsAlone(log);
  if (process.env.DBG && told.length > 1) console.log('LOG', JSON.stringify([alone, told.map((t) => t.text).join(), undone.map((t) => t.text).join(), nowhere.map((t) => t.text).join(), words.length, log.text.trim().slice(0,110), parsed.wording.slice(0, 110)]));
  if (told.length < 2 || !(alone || nowhere.some(isTelling))) return null;
  const reason = `${nameOfStatement(log)} only logs ${asCode(spokenBy(log))}: no code there does it.`;
  return { kind: 'words-only', ...placeOfStatement(log), status: 'manual', reason };
}

/** The match is in a log line or a constant, and nothing acts on it. */
export const wordsOnly: DeliveryCheck = {
  appliesTo: ['behaviour', 'prohibition'],
  inspect: (located) => unreadConstant(located) ?? logInItsPlace(located),
};
