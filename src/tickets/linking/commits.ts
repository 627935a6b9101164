import { unixLines } from '../formats/rich-text.ts';
import { inBody } from './body.ts';
import { inSubject, type LinkVocabulary, type Mention } from './mentions.ts';

const MERGE = /^merged? (?:pull request|pr|branch|remote|tag|in|\S+ into)\b/i;
const LONGEST_BODY = 5000;

// Commit bodies are wrapped, so a reference that stands alone on a line may only end a sentence.
const WRAP = /(?<=^(?![\w-]+: ).{40,200}[\p{L},])\n(?=[\p{L}#])(?![\w-]+: |(?:Fix|Clos|Resolv|Ref)\w* )/gmu;

/** What a commit's subject, closing keywords and footer say that it is for. */
export function inCommit(message: string, vocabulary: LinkVocabulary): Mention[] {
  const [subject = '', ...rest] = unixLines(message.slice(0, LONGEST_BODY)).split('\n');
  if (MERGE.test(subject)) return [];
  const named = inSubject(subject, 'commit', vocabulary).filter(({ weight }) => weight === 'sure');
  // A revert's body repeats the commit that it undoes.
  const body = /^revert\b/i.test(subject) ? [] : inBody(rest.join('\n').replace(WRAP, ' '), vocabulary, false);
  const sure = [...named, ...body.filter(({ weight }) => weight === 'sure')];
  // An address with no keyword or label is mostly another project's issue, given as background.
  const chosen = sure.length ? sure : body.filter(({ weight, via }) => weight === 'likely' && via !== 'url');
  return chosen.map((one) => ({ ...one, via: 'commit' }));
}
