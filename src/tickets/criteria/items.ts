import { rawText, textOf } from '../formats/lines.ts';
import { stepOf } from '../outline/gherkin.ts';
import { isRemark } from '../outline/headings.ts';
import { topicOf } from '../outline/topics.ts';
import { isBold, type OutlineEntry, wordCount } from '../outline/tree.ts';
import { isStruck, joinPhrases, type Phrase, phraseOf } from './phrase.ts';

const VERB =
  /\b(?:is|are|be|can|cannot|must|should|shall|will|may|has|have|gets?|sees?|shows?|contains?|includes?|lists?|supports?|returns?|displays?|offers?|accepts?|requires?|consists?|allows?|provides?|needs?|covers?|following|these|when|if|add|create|update|implement|remove|verify|ensure)\b/i;

export function stillApplies(entry: OutlineEntry): boolean {
  return !isStruck(entry.spans) && (entry.task || !isRemark(textOf(entry.spans)));
}

/** An item with all that stands under it, on one line. */
export function folded(entry: OutlineEntry): Phrase {
  const children = entry.children.filter(stillApplies);
  const firstItem = children.findIndex((child) => child.style);
  const wrapped = firstItem < 0 ? children : children.slice(0, firstItem);
  const lead = joinPhrases([phraseOf(entry.spans), ...wrapped.map(folded)]);
  return withDetails(lead, children.slice(wrapped.length).map(folded));
}

export function withDetails(lead: Phrase, details: Phrase[]): Phrase {
  const steps = details.every((detail) => stepOf(detail.text));
  return joinPhrases(
    [lead, joinPhrases(details, steps ? ' ' : '; ')],
    steps && stepOf(lead.text) !== 'scenario' ? ' ' : ': ',
  );
}

/** Whether words above a list only name a group ("Backend:"), or say something that the list completes. */
export function isLabel(text: string, items: readonly OutlineEntry[], bold: boolean): boolean {
  const topic = topicOf(text);
  if (!text || topic === 'group' || topic === 'criteria' || topic === 'done') return true;
  if (stepOf(text) || wordCount(text) > (bold ? 6 : 4)) return false;
  const lengths = items.map((item) => wordCount(rawText(item.spans)));
  const sentences = lengths.filter((length) => length >= 4).length * 2 >= lengths.length;
  if (items.some((item) => stepOf(textOf(item.spans)) === 'then')) return false;
  return (
    sentences && (wordCount(text) === 1 || !VERB.test(text)) && (bold || /[:：]$/.test(text) || wordCount(text) <= 3)
  );
}

/** The items that each stand for a criterion: this one, or those under it if it is a mere label. */
export function unfold(entry: OutlineEntry): OutlineEntry[] {
  const text = textOf(entry.spans);
  const items = entry.children.filter((child) => child.style);
  if (!stillApplies(entry) || (items.length > 0 && topicOf(text) === 'aside')) return [];
  const label =
    items.length > 0 && entry.style !== 'id' && entry.children[0]?.style && !entry.spans.some((span) => span.code);
  return label && isLabel(text, items, isBold(entry.spans)) ? items.flatMap(unfold) : [entry];
}
