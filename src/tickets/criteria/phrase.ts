import type { Ask } from '../../domain/ticket.ts';
import { oneLine, rawText, type Span, textOf } from '../formats/lines.ts';
import { wordCount } from '../outline/tree.ts';

export type Phrase = Pick<Ask, 'text' | 'code'>;

export function phraseOf(spans: readonly Span[]): Phrase {
  const code = spans.filter((span) => span.code && !span.struck).map((span) => oneLine(span.text));
  const text = textOf(spans).replace(/ ?(?:[✅✔✓]\uFE0F?|\(\/\))$/u, '');
  return { text, code: [...new Set(code)].filter((part) => part && text.includes(part)) };
}

export function excerpt({ code }: Phrase, text: string): Phrase {
  return { text, code: code.filter((part) => text.includes(part)) };
}

export function joinPhrases(phrases: readonly Phrase[], separator = ' '): Phrase {
  const written = phrases.filter((phrase) => phrase.text);
  const parts = written.map(({ text }, index) => {
    const open = index < written.length - 1;
    return open ? text + (/[.,;:!?。：]$/.test(text) ? ' ' : separator) : text;
  });
  return { text: parts.join(''), code: [...new Set(written.flatMap((phrase) => phrase.code))] };
}

const REASON =
  /\b(?:dropped|removed|moved|descoped|deferred|postponed|cancell?ed|obsolete|duplicate|superseded|replaced|no longer|not needed|won['’]t|out of scope|see|n\/a)\b/i;

/** Struck out as a whole, perhaps with a reason after it. Struck words before their replacement do not count. */
export function isStruck(spans: readonly Span[]): boolean {
  if (!spans.find((span) => /[\p{L}\p{N}]/u.test(span.text))?.struck) return false;
  const rest = textOf(spans);
  if (wordCount(rest) < 2 || /^[([].*[)\]]\.?$/.test(rest)) return true;
  const struck = rawText(spans.filter((span) => span.struck));
  return wordCount(struck) >= 3 && (!/^[\p{Lu}\p{N}]/u.test(rest) || REASON.test(rest.slice(0, 30)));
}

const UNFILLED = [
  /^[^\p{L}\p{N}]*$/u,
  /^(?:tb[dcas]|to ?do|wip|xxx+|fixme|placeholder|pending|coming soon|to follow|folgt|à (?:définir|compléter)|por definir|a definir|未定|待定)\W*$/i,
  /^(?:tb[dca]|todo)\s*[-–—:(,]|^(?:tb[dca]) (?:with|after|by|once|in|at)\b/i,
  /^(?:(?:more )?to|will) be (?:defined|determined|decided|confirmed|added|written|done|discussed|filled)\b/i,
  /^(?:(?:first|second|third|another|next) )?(?:acceptance )?(?:criteri(?:on|a|um)|ac|item|requirement|condition|scenario|kriterium|critère|criterio)[ #-]*(?:\d+|one|two|three|[a-cnx])?\W*$/i,
  /^(?:add|describe|list|enter|insert|write|fill in|define|put|your)\b.{0,60}\b(?:criteri(?:on|a)|requirements?|text|expected \w+) (?:goes? )?here\b/i,
  /^(?:add|describe|list|enter|insert|write|define|specify|outline) (?:(?:more|additional|further|any|the|your|an?|specific|testable) )*(?:acceptance )?criteri(?:on|a)(?: (?:as needed|if needed|below|for this \w+))?\W*$/i,
  /^(?:describe|list|define|specify|outline|what|how)\b.{0,100}\b(?:this|the) (?:story|issue|ticket|task|work) (?:to be|is|as) (?:considered )?(?:done|complete|finished|accepted)/i,
  /^(?:lorem ipsum|a clear and concise description of)/i,
];
const SLOT = /\[[^[\]]*\]|<[^<>]*>|\{\{?[^{}]*\}\}?|_{3,}|\.{3}|…/g;
const FRAME = /\b(?:given|when|then|and|scenario|as an?|i want|so that)\b|[^\p{L}]/giu;

/** Template text that nobody filled in. */
export function isPlaceholder({ text, code }: Phrase): boolean {
  if (code.length > 0) return false;
  return UNFILLED.some((pattern) => pattern.test(text)) || text.replace(SLOT, '').replace(FRAME, '') === '';
}

const OUTPUT = [
  /^(?:[>#<{}]|\$ |={2}|at \S+\(|\d{1,4}[-:/]\d\d[-:/]|\S+:\d+|caused by)|[{}]$|[)\]"'];$|\w(?:Exception|Error): /i,
  /^(?:\[(?:INFO|WARN|ERROR|DEBUG|TRACE)|[VDIWE]\/\w|[A-Z][a-z]{2} \d\d? \d\d:|\S+(?: \S+)?\$ )/,
];

/** A line of a log, a stack trace or code that was pasted as text. */
export function isOutput(text: string): boolean {
  return OUTPUT.some((pattern) => pattern.test(text));
}

/** A form's way to say that a section is empty. */
export function isBlank({ text }: Phrase): boolean {
  return /^(?:|-|yes|no|no response|none(?: yet)?|n\/?a|not applicable|keine|aucun|ninguno|なし|无|see (?:the )?(?:above|below|parent|description|title|epic)(?: \w+)?)\.?$/i.test(
    text,
  );
}
