import { isLogCall } from '../../code/log-calls.ts';
import { bodiesOf } from '../../code/syntax.ts';
import { isTelling, type QueryTerm } from '../../criterion/query.ts';
import { hasTerm } from '../../locate/overlap.ts';
import type { Statement } from '../../locate/statements.ts';
import { asCode } from '../../rules/result.ts';
import { singleTermsOf } from '../../text/terms.ts';
import { type Answer, type LocatedCriterion, worstOf } from '../check.ts';
import { nameOfStatement, placeOfStatement } from '../flaw-at.ts';

/** For such a criterion, a line of output may be the whole of the work. */
const ASKS_FOR_OUTPUT =
  /\b(?:log(?:s|ged|ging)?(?! (?:in|out))|print\w*|outputs?|display\w*|show[sn]?|warn\w*|messages?|feedback|hints?|summary|progress|stderr|stdout|console|verbose|debug\w*|inform\w*|indicat\w+|diagnostics?|trac(?:e|ed|ing))\b/i;

/** A warning or an error reports what happened. It stands in for nothing. */
const TROUBLE = /warn|err|fatal|exception|critical|severe/i;
/** A verb that opens a sentence or a clause, as in "Sending the receipt". */
const ACTION = /(?<=^\W{0,4}|[,.:;] |\bnow )[a-z]{3,}ing\b/gi;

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
  return { kind: 'words-only', ...placeOfStatement(log), status: alone ? 'partial' : 'manual', reason };
}

export function logsInItsPlace(located: LocatedCriterion): Answer {
  if (ASKS_FOR_OUTPUT.test(located.parsed.wording.replace(/`[^`]*`/g, ''))) return null;
  const logs = located.added.statements.filter(
    ({ effect, facts: [first] }) =>
      effect === 'logs' && first?.node.kind === 'call' && !TROUBLE.test(first.node.callee),
  );
  return worstOf(logs.map((log) => logInItsPlace(log, located)));
}
