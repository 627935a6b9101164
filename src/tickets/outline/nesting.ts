import { type Span, type TextLine, textOf } from '../formats/lines.ts';
import { stepOf } from './gherkin.ts';
import { type Heading, RANK } from './headings.ts';
import { takeMarkers } from './markers.ts';
import { holdsCriteria } from './topics.ts';
import { isBold, type OutlineEntry, type Section } from './tree.ts';

export const textLine = (spans: Span[]): TextLine => ({ kind: 'text', spans, indent: 0 });

/** A scenario's title or "AC 2: …", set as a heading. */
export function titlesCriterion(title: Span[]): boolean {
  return stepOf(textOf(title)) === 'scenario' || takeMarkers(textLine(title)).style === 'id';
}

export function isUnder(parent: OutlineEntry, entry: OutlineEntry): boolean {
  if (entry.indent >= parent.indent + 2) return true;
  if (entry.indent < parent.indent - 1 || entry.style === parent.style) return false;
  if (entry.style === 'minor') return true;
  // Bullets at the margin still belong to a numbered line that introduces them.
  const introduces = parent.style === 'id' || isBold(parent.spans) || /[:：]$/.test(textOf(parent.spans));
  return entry.style === 'bullet' && parent.style !== 'minor' && introduces;
}

/** Whether a heading divides the open section, rather than ending it. */
export function divides(section: Section, heading: Heading): boolean {
  const weaker = heading.rank > section.rank;
  if (!holdsCriteria(section.topic)) return weaker && (section.rank < RANK.bold || !holdsCriteria(heading.topic));
  // An expected result is short, so the next label starts something else.
  const answered = section.topic === 'expected' && section.children.some((part) => part.kind === 'entry');
  if (answered && heading.rank === RANK.bold) return false;
  if (heading.topic === 'aside' || heading.topic === 'story') return weaker && section.rank < RANK.bold;
  if (weaker || titlesCriterion(heading.title)) return true;
  if (holdsCriteria(heading.topic) || (section.rank < RANK.bold && heading.rank <= section.rank)) return false;
  // Bold and plain labels have no levels. One that comes straight after the section's own label is a group's.
  return (
    heading.rank >= RANK.bold &&
    (heading.topic === 'group' || section.children.every((part) => part.kind === 'section'))
  );
}
