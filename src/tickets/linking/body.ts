import { type LinkVocabulary, type Mention, mentionOf, type SaidReference, saidIn } from './mentions.ts';
import { ownLines } from './own-words.ts';
import { saysPassingAfter, stanceOf } from './stance.ts';

/** What the heading above a line says of the references under it. */
type Part = 'tickets' | 'maybe' | 'others' | 'prose';

function partUnder(heading: string, vocabulary: LinkVocabulary): Part {
  const label = heading.replace(/^[^\p{L}]+|[^\p{L})]+$/gu, '');
  const stance = stanceOf(`${label}: `, vocabulary.phrases, false);
  if (
    stance === 'labelled' ||
    stance === 'delivers' ||
    /^(?:(?:which|what) (?:issue|ticket)|links? to (?:\w+ ){0,2}(?:jira|ticket|issue))/i.test(label)
  )
    return 'tickets';
  if (/^(?:the )?related (?:jira )?(?:issue|ticket)(?:\(s\))?$/i.test(label)) return 'maybe';
  return stance === 'passing' || /^(?:release notes|change ?log|future|known issues|what['’]s changed)/i.test(label)
    ? 'others'
    : 'prose';
}

function weigh(one: SaidReference, part: Part): Mention['weight'] | undefined {
  if (one.stance === 'disowned') return 'disowned';
  if (one.stance === 'passing' || saysPassingAfter(one.after)) return 'passing';
  if (one.stance === 'delivers' || one.stance === 'labelled') return 'sure';
  if (one.stance === 'part') return 'likely';
  if (part === 'others') return 'passing';
  if (one.leads && part !== 'prose') return part === 'tickets' ? 'sure' : 'likely';
  if (one.syntax.bareNumbers && !one.url) return undefined;
  const alone = one.leads && !/[\p{L}\p{N}]/u.test(one.after);
  if (alone) return one.url && !one.syntax.bareNumbers ? 'sure' : 'likely';
  const titled = one.leads && /^(?:\]|\s?[:–—|-]| \p{Lu}|,| and )/u.test(one.after);
  const cited = !one.syntax.bareNumbers && (one.url || one.stance === 'cited');
  return titled || cited || one.syntax.linksInProse ? 'likely' : undefined;
}

/** A line such as "skip ENG-1, ENG-2", with which Linear's users unlink. */
function skips(line: string, references: SaidReference[]): boolean {
  return (
    /^(?:skip|ignore):? $/i.test(line.slice(0, references[0]?.start)) && !/\p{L}/u.test(references.at(-1)?.after ?? '')
  );
}

export function inBody(body: string, vocabulary: LinkVocabulary, generated: boolean): Mention[] {
  const found: Mention[] = [];
  let part: Part = 'prose';
  let untilGap = false;
  for (const line of ownLines(body, vocabulary.syntaxes)) {
    // An update bot quotes other projects' notes from here on.
    if (generated && /^#+ (?:release notes|change ?log)/i.test(line)) break;
    const references = saidIn(line.replace(/^#+ /, ''), vocabulary, false);
    const heading = /^#+ /.test(line);
    if (references.length === 0 && line.length < 80 && (heading || line.endsWith(':')))
      [part, untilGap] = [partUnder(line, vocabulary), !heading];
    else if (untilGap && line !== '' && !/^[-+\d]/.test(line) && !references[0]?.leads)
      [part, untilGap] = ['prose', false];
    const skipped = skips(line, references);
    for (const one of references) {
      const weight = skipped ? 'skipped' : weigh(one, part);
      const via = one.stance === 'delivers' || one.stance === 'part' ? 'keyword' : one.url ? 'url' : 'body';
      if (weight) found.push(mentionOf(one, via, weight));
    }
  }
  return found;
}
