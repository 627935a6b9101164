import type { Ask } from '../../domain/ticket.ts';
import { anyPhrase, authorsText, type Defect } from './finding.ts';

const ADDS = anyPhrase(`
  and (?:it |they |he |she )?(?:can |must |should |will )?also, (?:and|;) in addition, additionally, furthermore, moreover, on top of that, and separately, plus (?:it|the \\p{L}+ (?:is|are|can))
`);
const SEPARATOR = /;|,? (?:and|plus) |, while |,? (?=as well as )|,/u;
const FILLER =
  /^(?:(?:and|as well as|also|then|it|they|finally|additionally|automatically|immediately|in addition|can|must|should|will) )+/i;
const SUBORDINATE =
  /^(?:if|when|whenever|once|after|before|while|unless|until|given|where|which|who|that|so|because|since|as|e\.g|i\.e|such|including|with|without|for|in|on|at|by|to|from|of|or|but|not|no|never|only|even|except|rather|instead|otherwise|both|all|either|under|over|via|per|within|into|across|between|\p{L}+ing)\b/iu;

const AUXILIARY = /\b(?:is|are|gets?|can|must|should|shall|will)\b/i;
// A word before an article is a verb, which spares a list of all verbs.
const BEFORE_OBJECT = /^\p{L}+ (?:the|an?|their|its|his|her|my|it|them|all|any|each|every|out|up)\b/iu;
const VERB = `(?:${`accept activate add alert allow appl(?:y|ie) approve archive assign attach award block book browse calculate cancel capture change charge
  check choose clear close compare compute confirm convert cop(?:y|ie) create credit deactivate deduct delete disable display download edit email
  emit enable encrypt export filter flag forward generate grant hide highlight import inform invalidate invite issue lock log mail manage mark merge
  move notif(?:y|ie) open pause pay post print publish purge rate rebuild recalculate receive record redirect refresh refund register reject release
  remove rename reorder replace repl(?:y|ie) request reserve reset resize restock restore resume return review revoke save scan schedule search see
  select send set share show sign sort start stop store submit subscribe suspend sync text track transfer trigger unlock update upload validate
  verif(?:y|ie) view write`
  .split(/\s+/)
  .join('|')})`;
// In "an export button, a print button" the same words are nouns.
const OBJECT = String.raw`(?!(?:button|link|icon|field|date|time|page|tab|menu|option|action|command|flow|view|box|bar|form|mode|count|number|id|status|and|or|of|is|are)s?\b)\S`;
const LEADING_VERB = new RegExp(`^${VERB}(?:e?s)? ${OBJECT}`, 'i');
const GERUND = /^as well as \p{L}+ing /iu;
const THIRD_PERSON = new RegExp(
  `^(?:the |an? )?(?:\\S+ ){1,3}(?:${VERB}e?s(?! (?:of|for|in|on|with)\\b)|\\p{L}{3,}s (?:the|an?|their|its|it|them)) `,
  'iu',
);
const PARTICIPLE = /^(?:\p{L}{3,}ed|sent)(?: (?:to|in|as|by|with|from|on|for) |\.?$)/iu;

const SERIES_END = /, and (?!(?:the|an?|its|their|all|any|no|then|so) )\p{Ll}+ [^,;]+$/u;

function isClause(part: string, passive: boolean): boolean {
  if (GERUND.test(part.trim())) return true;
  const words = part.trim().replace(FILLER, '');
  if (SUBORDINATE.test(words)) return false;
  const main = words.split(/ (?:that|which|who|when|if|where|whether) /)[0] ?? '';
  return (
    AUXILIARY.test(main) ||
    BEFORE_OBJECT.test(main) ||
    LEADING_VERB.test(main) ||
    THIRD_PERSON.test(main) ||
    (passive && PARTICIPLE.test(main))
  );
}

function clausesIn(sentence: string): number {
  const parts = sentence
    .replace(
      /^(?:(?:if|when|after|once|on|for|in)\b(?:(?! is | are )[^,]){0,200}, ?|(?:if|when|after|once)\b[^,]{0,200}, ?)/i,
      '',
    )
    // What follows a colon is the detail of one outcome.
    .replace(/(?<=\S \S+ \S+): .*/, '')
    .replace(/, as (?!well)[^,]{0,80},/, '')
    .split(SEPARATOR);
  const passive = parts.length <= 4 && /\b(?:is|are|be) \p{L}+ed\b/u.test(parts[0] ?? '');
  const clauses = 1 + parts.slice(1).filter((part) => isClause(part, passive)).length;
  // In "can admit a patient, assign a bed, and order meals" the series shows that the last is a verb too.
  const series =
    parts.length === 3 && clauses === 2 && BEFORE_OBJECT.test(parts[1]?.trim() ?? '') && SERIES_END.test(sentence);
  return series ? 3 : clauses;
}

/** Three outcomes in one criterion, or two that the author calls separate. Two halves of one outcome are fine. */
export function compoundDefect(ask: Ask): Defect | undefined {
  const text = authorsText(ask).replace(/\([^()]{0,300}\)/g, '');
  // A scenario is one criterion by design, and so is a line with its details listed under it.
  if (/^(?:given|scenario)\b|\bthen\b.*\band\b(?<=\b[Ww]hen\b.*)|: .*; | - .* - /i.test(text.slice(0, 600)))
    return undefined;
  // A second sentence mostly explains the first, so it takes three to make a list.
  const all = text.split(/\.\s(?=\p{Lu})/u).slice(0, 20);
  const sentences = all.filter(
    (sentence) => !/^(?:for example|if|otherwise|because|this|that|it(?! then| also))\b/i.test(sentence),
  );
  const clauses = Math.max(...all.map(clausesIn), sentences.length);
  if (clauses < (ADDS.test(text) ? 2 : 3)) return undefined;
  return {
    rule: 'compound',
    message: `It asks for ${clauses} things that can pass or fail separately.`,
    repair: `Split it into ${clauses} criteria with one outcome each.`,
  };
}
