import { isWritten, normalWords, type SectionTopic, topicOf } from './topics.ts';

const DONE_WHEN =
  /^(?:(?:this|it|we|i|the|story|ticket|task|issue|work|feature|epic|item|user|is|s|are|re|will|be|can|considered|consider|know|ll|call|count|as|mark|when|how|do|what|makes?) )+(?:done|complete|completed|finished|accepted|closed|resolved)(?: when| if| once| after| as soon as)\b/;
const ASKS_WHEN_DONE =
  /^what (?:does|would) (?:done|complete|success) (?:mean|look)\b|^(?:when|how|what)\b.* (?:this|it|we|story|ticket|task|issue|work)\b.* (?:done|complete|completed|finished|accepted|closed)$/;
const SET_ASIDE =
  /^(?:not (?:now|for now|yet)|maybe|(?:other |further )?ideas|for (?:reference|context|later|info\w*)|open (?:points|issues|items))\b|\b(?:(?:we|i) (?:might|could|won t|will not|are not)|for later|wrote$)\b/;
const EXPECTS =
  /^(?:\w+ ){0,5}(?:expected|desired|wanted|intended|correct)(?: \w+){0,3} (?:behaviou?r|results?|outcomes?)\b|^what (?:\w+ ){0,2}should (?:have )?happen|^(?:what|describe|tell us)\b.{0,40} you (?:\w+ ){0,2}expect(?:ed|ing)?\b|^(?:comport[ae]ment[oe]?|resultad[oe]s?|resultats?)(?: \w+){0,2} (?:esperados?|deseados?|desejados?|attendus?|souhaites?)\b|^(?:erwartetes|gewunschtes)(?: \w+){0,2} (?:verhalten|ergebnis)\b/;
const OBSERVES = /\b(?:actual|current|observed|atual|actuel|obtenido|aktuelles)\b/;

// After a section's name, these words show that the text is about such sections, and does not head one.
const ABOUT =
  /^(?:review\w*|templates?|fields?|editor|pars\w+|status|guide\w*|examples?|format\w*|missing|fail\w*|results?|reports?|sections?|(?:\w+ ){0,2}not)\b/;
// Words that lead up to a section's name, as in "What is the …" and "Please list the …".
const OPENER =
  /^(?:what|which|here|these|below|the following|please|list|describe|provide|define|specify|are there|do you|any|cual|cuales|que|quais|qual|quels?|quelles?|voici|was|welche|wie|wat|jakie|какие|каковы)(?: |$)/;
const SUBJECT =
  /^(?:the|l[aeo]s?|[oa]s|die|de|i|mvp|phase \d+|[a-z]+ \d+|(?:\w+ )?(?:feature|epic|story|task|ticket|issue|product|release))$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
const LONGEST_NAME = 5;

/** The name of a criteria section with a few words around it. */
function nameWithin(phrase: string): SectionTopic | undefined {
  const words = phrase.split(' ').slice(0, 14);
  for (const start of words.keys()) {
    const before = words.slice(0, start).join(' ');
    if (before && !OPENER.test(before) && !SUBJECT.test(before)) continue;
    for (let end = Math.min(words.length, start + LONGEST_NAME); end > start; end--) {
      const [name, after] = [words.slice(start, end).join(' '), words.slice(end).join(' ')];
      // One short word, such as "criteria", has other meanings.
      const telling = name.length > 12 || (/^(?:acs?|dod)$/.test(name) && !before);
      const topic =
        telling && !ABOUT.test(after) && (name.length > 3 || /^(?:$|for|are|v?\d)/.test(after))
          ? topicOf(name)
          : undefined;
      if (isWritten(topic)) return topic;
    }
  }
  return undefined;
}

/** Chinese, Japanese and Korean put what a section is about before its name, and a question's ending after it. */
function nameAtEnd(label: string): SectionTopic | undefined {
  const bare = label.replace(/(?:は何ですか|是什么|について|は|の?一覧|リスト|如下)?[\s:：?？]*$/u, '');
  const topic = topicOf(bare) ?? topicOf(/[の的의](.{4,9})$/u.exec(bare)?.[1] ?? '');
  return isWritten(topic) ? topic : undefined;
}

/** As `topicOf`, for text that is set as a heading or ends in a colon, and so may be a whole sentence. */
export function topicOfLeadIn(label: string): SectionTopic | undefined {
  const topic = topicOf(label);
  if (topic || !label || label.length > 120) return topic;
  const phrase = normalWords(label);
  if (DONE_WHEN.test(phrase) || ASKS_WHEN_DONE.test(phrase)) return 'criteria';
  if (SET_ASIDE.test(phrase)) return 'aside';
  if (EXPECTS.test(phrase) && !OBSERVES.test(phrase)) return 'expected';
  return UNSPACED.test(label) ? nameAtEnd(label) : nameWithin(phrase);
}
