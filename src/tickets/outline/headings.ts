import { dropStart, rawText, type Span, textOf } from '../formats/lines.ts';
import { stepOf } from './gherkin.ts';
import { holdsCriteria, type Topic, topicOf, topicOfLeadIn } from './topics.ts';
import { type Entry, isBold, wordCount } from './tree.ts';

export const RANK = { box: 6.5, bold: 7, capitals: 8, colon: 9, bare: 10 } as const;

export interface Heading {
  title: Span[];
  topic: Topic | undefined;
  rank: number;
  /** What follows the label on its line, as in "Expected: the total is 10". */
  rest: Span[];
}

const REMARK = /^(?:\(i\)|ℹ|※|(?:note|nb|n\.b\.|fyi|tip|e\.g\.|example|question|hinweis|nota|remarque|ps)\s?[:：])/i;

/** A remark in passing, which neither counts nor ends the list that it interrupts. */
export function isRemark(text: string): boolean {
  return REMARK.test(text) && !/[:：]$/.test(text);
}

/** "Label: text", or a bold label with text after it. */
export function labelled(spans: Span[]): Omit<Heading, 'rank'> | undefined {
  const raw = rawText(spans);
  const plain = spans.findIndex((span) => !span.strong && span.text.trim() !== '');
  const bold = rawText(spans.slice(0, Math.max(plain, 0)));
  const boldEnds = /^\s*(?:[-–—]\s|\p{Lu})/u.test(raw.slice(bold.length));
  const label =
    /^[^:：]{1,60}[:：](?!\/\/)/.exec(raw)?.[0] ?? /^[^:：]{1,40}? [-–—] /.exec(raw)?.[0] ?? (boldEnds ? bold : '');
  const topic = spans[0]?.code || !label ? undefined : topicOf(label);
  if (!topic || topic === 'group' || (!holdsCriteria(topic) && / [-–—] $/.test(label))) return undefined;
  return { title: [{ text: label }], topic, rest: dropStart(spans, label.length) };
}

function rankOf(spans: Span[], text: string): number {
  if (isBold(spans)) return RANK.bold;
  if (/\p{Lu}{2}/u.test(text) && !/\p{Ll}|\d/u.test(text)) return RANK.capitals;
  return /[:：]$/.test(text) ? RANK.colon : RANK.bare;
}

/** The heading that a line stands for, though it is not marked up as one. */
export function headingOf(entry: Entry): Heading | undefined {
  const { spans, style } = entry;
  const text = textOf(spans);
  if (!text || style === 'id' || entry.task || isRemark(text) || spans.every((span) => span.code)) return undefined;
  const rank = rankOf(spans, text);
  const topic = rank === RANK.bare ? topicOf(text) : topicOfLeadIn(text);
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
