import { dropStart, type Line, rawText, type Span, textOf } from '../formats/lines.ts';
import { stepOf } from './gherkin.ts';
import { topicOfLeadIn } from './lead-ins.ts';
import { holdsCriteria, isWritten, type SectionTopic, topicOf } from './topics.ts';
import { isBold, type OutlineEntry, wordCount } from './tree.ts';

export const RANK = { box: 6.5, bold: 7, capitals: 8, colon: 9, bare: 10 } as const;

export interface Heading {
  title: Span[];
  topic: SectionTopic | undefined;
  rank: number;
  /** What follows the label on its line, as in "Expected: the total is 10". */
  rest: Span[];
}

const REMARK =
  /^(?:\(i\)|ℹ|※|(?:note|nb|n\.b\.|fyi|tip|e\.g\.|example|question|out of scope|not in scope|non-goal|won['’]t do|hinweis|nota|remarque|ps)\s?[:：])/i;
const MENTIONS =
  /^(?:\/?(?:[Cc]c|CC|fyi|FYI|[Pp]ing|[Aa]ttn|[Rr]eviewers?|[Aa]ssign(?:ees?|ed to)|[Oo]wners?)\W{1,3})?(?:@[\p{L}\d./_-]+(?: \p{Lu}\p{L}+){0,2}(?:[ ,;&/]+(?:and )?|$)){1,20}(?:(?:fyi|FYI|ptal|PTAL|(?:please|can you|could you|thoughts|what do you)\b.*))?[^\p{L}\p{N}]{0,20}$/u;

/** A remark in passing, which neither counts nor ends the list that it interrupts. */
export function isRemark(text: string): boolean {
  return (REMARK.test(text) && !/[:：]$/.test(text)) || MENTIONS.test(text);
}

/** "Label: text", or a bold label with text after it. */
export function labelled(spans: Span[]): Omit<Heading, 'rank'> | undefined {
  const raw = rawText(spans);
  const plain = spans.findIndex((span) => !span.strong && span.text.trim() !== '');
  const bold = rawText(spans.slice(0, Math.max(plain, 0)));
  const boldEnds = /^\s*(?:[-–—]\s|\p{Lu})/u.test(raw.slice(bold.length));
  const label =
    /^[^:：]{1,60}[:：](?!\/\/)/.exec(raw)?.[0] ?? /^[^:：]{1,40}? [-–—=] /.exec(raw)?.[0] ?? (boldEnds ? bold : '');
  // "Bump the version (AC: 1)" only refers to a criterion.
  const topic = spans[0]?.code || !label || /\([^)]*$/.test(label) ? undefined : topicOf(label);
  if (!topic || topic === 'group' || (!holdsCriteria(topic) && / [-–—=] $/.test(label))) return undefined;
  return { title: [{ text: label }], topic, rest: dropStart(spans, label.length) };
}

/** A heading that was typed and not formatted: "## Notes" in Jira's editor, or "=== Notes ===" in plain text. */
export function typedHeading(line: Line): Line | undefined {
  if (line.kind !== 'text' || line.marker || line.spans[0]?.code) return undefined;
  const text = textOf(line.spans);
  const [, hashes, level, title] =
    /^(?:(#{2,6}) |h([1-6])\. |[=-]{2,9} ?(?=.*[=-]{2}$))(?![=-])(.{1,100}?)(?: ?[=-]{2,9})?$/.exec(text) ?? [];
  return title ? { kind: 'heading', level: hashes?.length ?? Number(level ?? 2), spans: [{ text: title }] } : undefined;
}

function rankOf(spans: Span[], text: string): number {
  if (isBold(spans)) return RANK.bold;
  if (/\p{Lu}{2}/u.test(text) && !/\p{Ll}|\d/u.test(text)) return RANK.capitals;
  return /[:：]$/.test(text) ? RANK.colon : RANK.bare;
}

/** The heading that a line stands for, though it is not marked up as one. */
export function headingOf(entry: OutlineEntry): Heading | undefined {
  const { spans, style } = entry;
  const text = textOf(spans);
  if (!text || style === 'id' || entry.task || isRemark(text) || spans.every((span) => span.code)) return undefined;
  const rank = rankOf(spans, text);
  // With nothing to set it off, a sentence is no heading. A short phrase or a question may be.
  const sentence = rank === RANK.bare && (style || wordCount(text) > 10 || /[.。…]$/.test(text));
  const topic = sentence ? topicOf(text) : topicOfLeadIn(text);
  if (rank === RANK.bare && topic && !topicOf(text) && !(isWritten(topic) || text.endsWith('?'))) return undefined;
  // In a list, only the names of whole sections are headings: "1. Acceptance criteria", "- Out of scope:".
  if (style)
    return entry.indent < 2 && rank !== RANK.bare && (holdsCriteria(topic) || topic === 'aside')
      ? { title: spans, topic, rank, rest: [] }
      : undefined;
  const inline = labelled(spans);
  if (inline && textOf(inline.rest)) return { ...inline, rank: spans[0]?.strong ? RANK.bold : RANK.colon };
  // The last word of a wrapped sentence may happen to be a section's name.
  const wrapped =
    rank === RANK.bare && (/[.。]$/.test(text) || (entry.joined && /^\p{Ll}/u.test(text) && !holdsCriteria(topic)));
  if (topic && !wrapped) return { title: spans, topic, rank, rest: [] };
  const step = stepOf(text);
  if (
    rank === RANK.bare ||
    (step && step !== 'scenario') ||
    (entry.joined && /^\p{Ll}/u.test(text) && wordCount(text) > 2)
  )
    return undefined;
  const short = wordCount(text) <= (rank === RANK.bold ? 8 : 4) && !/[.。]$/.test(text);
  return short || step === 'scenario' ? { title: spans, topic: undefined, rank, rest: [] } : undefined;
}

/** A few words that stand alone above a list. */
export function bareLabel({ spans, style, joined }: OutlineEntry): Heading | undefined {
  const text = textOf(spans);
  const label = !style && !joined && wordCount(text) <= 5 && /^[^\p{Ll}].*[\p{L})]$/u.test(text) && !stepOf(text);
  return label ? { title: spans, topic: undefined, rank: RANK.bare, rest: [] } : undefined;
}
