import type { Ask, Origin, Ticket } from '../../domain/ticket.ts';
import { type Line, textOf } from '../formats/lines.ts';
import { checkLimit } from '../limits.ts';
import { buildOutline } from '../outline/build.ts';
import { isWholeScenario } from '../outline/gherkin.ts';
import { labelled } from '../outline/headings.ts';
import { topicOfLeadIn } from '../outline/lead-ins.ts';
import { holdsCriteria, isWritten, type SectionTopic } from '../outline/topics.ts';
import type { OutlineEntry, Section } from '../outline/tree.ts';
import { inferAsks } from './infer.ts';
import { isBlank, isOutput, type Phrase, phraseOf } from './phrase.ts';
import { isPlaceholder } from './placeholders.ts';
import { piecesOf, sectionPhrases } from './section.ts';
import { expectedColumn, namesCriteria, rowPhrases } from './tables.ts';

interface Found {
  topic: SectionTopic | undefined;
  phrases: Phrase[];
}

/** Whether a sub-section is part of the criteria section around it. */
function belongs(inner: Section, outer: Section): boolean {
  if (inner.topic === 'aside' || inner.topic === 'story') return false;
  return isWritten(outer.topic) || !isWritten(inner.topic);
}

/** A ticket written as one nested list has its sections' names as items. */
function underItem({ spans, children }: OutlineEntry): Found[] {
  const topic = children.length > 0 ? topicOfLeadIn(textOf(spans)) : undefined;
  if (holdsCriteria(topic)) return sections({ kind: 'section', title: spans, topic, rank: 0, children });
  const inline = labelled(spans);
  return inline?.topic === 'expected'
    ? [{ topic: inline.topic, phrases: [phraseOf(inline.rest)] }]
    : children.flatMap(underItem);
}

function sections(section: Section, outer?: Section): Found[] {
  const own = holdsCriteria(section.topic) && !(outer && belongs(section, outer));
  const within = own ? section : outer && belongs(section, outer) ? outer : undefined;
  const inner = section.children.flatMap((part): Found[] => {
    if (part.kind === 'section') return sections(part, within);
    if (part.kind === 'entry') return isWritten(within?.topic) ? [] : underItem(part);
    if (part.kind !== 'table' || within) return [];
    return [
      namesCriteria(part)
        ? { topic: 'criteria', phrases: rowPhrases(part) }
        : { topic: 'expected', phrases: expectedColumn(part) },
    ];
  });
  if (!own) return inner;
  return [{ topic: section.topic, phrases: sectionPhrases(section, (part) => belongs(part, section)) }, ...inner];
}

/** Scenarios and "AC1:" lines are criteria even with no heading above them. */
function unheaded(description: Section): Phrase[] {
  return piecesOf(description, (part) => part.topic !== 'aside' && !holdsCriteria(part.topic), false)
    .filter((piece) => piece.form === 'id' || (piece.form === 'scenario' && isWholeScenario(piece.text)))
    .map(({ text, code }) => ({ text, code }));
}

/** Logs are often pasted straight under an expected result. */
function beforeOutput({ topic, phrases }: Found): Found {
  const end = phrases.findIndex(({ text }, index) => (index > 0 && isOutput(text)) || /^<.*> but was/.test(text));
  return { topic, phrases: end < 0 ? phrases : phrases.slice(0, end) };
}

const isFilled = (phrase: Phrase): boolean => !isBlank(phrase) && !isPlaceholder(phrase);

/** A field that repeats the description adds nothing. Twins inside one section stay, for the grade to find. */
function merged(found: Found[]): Phrase[] {
  const seen = new Set<string>();
  return found.flatMap(({ phrases }) => {
    const fresh = phrases.filter((phrase) => !isBlank(phrase) && !seen.has(phrase.text));
    for (const phrase of fresh) seen.add(phrase.text);
    return fresh;
  });
}

export interface Content {
  title: Phrase;
  description: Line[];
  /** The fields that hold nothing but criteria. */
  fields: Line[][];
}

export function extractAsks({ title, description, fields }: Content): Pick<Ticket, 'asks' | 'placeholders'> {
  const outline = buildOutline(description);
  const found = [outline, ...fields.map((lines) => buildOutline(lines, 'criteria'))].flatMap((root) => sections(root));
  const about = (topic: SectionTopic): Found[] => found.filter((section) => section.topic === topic);
  const anyIn = (list: Found[]): boolean => list.some((section) => section.phrases.some(isFilled));

  const loose = anyIn(about('criteria')) ? [] : [{ topic: undefined, phrases: unheaded(outline) }];
  const standIns = anyIn([...about('criteria'), ...loose]) ? [] : about('requirements');
  const items = merged([
    ...loose,
    ...found.filter((section) => isWritten(section.topic) || standIns.includes(section)),
  ]);
  checkLimit('criteria', items.length);
  const placeholders = items.flatMap((item, index) =>
    isPlaceholder(item) ? [{ position: index + 1, text: item.text }] : [],
  );
  const as = (origin: Origin, phrases: Phrase[]): Ask[] =>
    phrases.filter(isFilled).map((phrase) => ({ ...phrase, origin }));

  const stated = as('stated', items);
  if (stated.length > 0) return { asks: stated, placeholders };
  const expected = as('expected', merged(about('expected').map(beforeOutput)));
  checkLimit('criteria', expected.length);
  const rest = expected.length > 0 ? expected : as('inferred', inferAsks(title.text, outline));
  return { asks: [...as('inferred', [title]), ...rest], placeholders };
}
