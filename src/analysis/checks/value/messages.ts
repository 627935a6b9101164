import { highest, isAbout, overlapOf } from '../../locate/overlap.ts';
import { bareWords, saysMessage, sentencesIn, VARIABLE } from '../../locate/texts.ts';
import { asCode } from '../../rules/result.ts';
import { singleTermsOf } from '../../text/terms.ts';
import type { Answer, LocatedCriterion } from '../check.ts';
import { absentValue, nameOfStatement, placeOfStatement } from '../flaw-at.ts';

/** Words that make a quotation the very text to give, and not a sample of it. */
const EXACT = /\b(?:message|saying|says|reads|subject|error|reason|with|and)[:,]? (?:\S+ ){0,2}$/i;

/** The share of a message's words that the changed source files hold, in any place. */
function shareFound(message: string, { match, index }: LocatedCriterion): number {
  const words = singleTermsOf(message.replace(VARIABLE, ' '));
  const hits = match.hits.filter(({ wanted }) => words.has(wanted.term));
  return hits.filter(({ wanted, strength }) => strength > 0 || index.holder(wanted.term)).length / hits.length;
}

export function compareMessage(message: string, located: LocatedCriterion): Answer {
  const { added, code, parsed, ticket, index } = located;
  if (added.statements.some((each) => each.effect !== 'unread' && saysMessage(each, message, code))) return 'agrees';
  const wanted = bareWords(message);
  const sources = code.files.filter((file) => code.roleOf(file) === 'code' || code.roleOf(file) === 'config');
  const [, word = ''] = wanted.split(' ');
  const holds = (line: string): boolean => line.toLowerCase().includes(word) && bareWords(line).includes(wanted);
  if (sources.some(({ lines }) => lines.some(holds))) return null;

  const asked = ticket.criteria.flatMap(({ messages }) => messages);
  const rivals = added.acting.filter(
    (each) =>
      each.facts.some(({ place }) => place === 'throw' || place === 'return' || place === 'argument') &&
      sentencesIn(each, code).length > 0 &&
      isAbout(each, parsed.query) &&
      !asked.some((other) => saysMessage(each, other, code)),
  );
  const rival = highest(rivals, (each) => overlapOf(each, parsed.query, index));
  const exact = EXACT.test(parsed.wording.slice(0, parsed.wording.indexOf(message) - 1)) && !message.match(VARIABLE);
  if (rival && exact) {
    const said =
      highest(
        sentencesIn(rival, code),
        (text) =>
          bareWords(text)
            .split(' ')
            .filter((each) => wanted.includes(` ${each} `)).length,
      ) ?? '';
    const reason = `${nameOfStatement(rival)} says ${asCode(said)}, but the criterion says ${asCode(message)}.`;
    return { kind: 'value', ...placeOfStatement(rival), status: 'contradicted', reason };
  }
  return shareFound(message, located) < 0.5 ? absentValue(`the text ${asCode(message)}`, located) : null;
}
