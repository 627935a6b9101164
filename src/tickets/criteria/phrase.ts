import type { Ask } from '../../domain/ticket.ts';
import { oneLine, rawText, type Span, textOf } from '../formats/lines.ts';
import { wordCount } from '../outline/tree.ts';

export type Phrase = Pick<Ask, 'text' | 'code'>;

// Each is searched for in the text, again and again.
const MOST_CODE_PARTS = 100;

const distinct = (code: string[]): string[] => [...new Set(code)].slice(0, MOST_CODE_PARTS);

export function phraseOf(spans: readonly Span[]): Phrase {
  const code = spans.filter((span) => span.code && !span.struck).map((span) => oneLine(span.text));
  const text = textOf(spans).replace(/ ?(?:[✅✔✓]\uFE0F?|\(\/\))$/u, '');
  return { text, code: distinct(code).filter((part) => part && text.includes(part)) };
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
  return { text: parts.join(''), code: distinct(written.flatMap((phrase) => phrase.code)) };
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
