import { type Line, plainText, type RowLine, spansOf, type TextLine, textOf } from '../formats/lines.ts';
import { checkLimit } from '../limits.ts';
import { stepOf } from './gherkin.ts';
import { bareLabel, type Heading, headingOf, isRemark, labelled, RANK, typedHeading } from './headings.ts';
import { withLabelledSteps } from './labelled-steps.ts';
import { topicOfLeadIn } from './lead-ins.ts';
import { takeMarkers } from './markers.ts';
import { divides, isUnder, textLine } from './nesting.ts';
import { holdsCriteria, isWritten, type SectionTopic, topicOf } from './topics.ts';
import { isBold, type OutlineEntry, type Part, type Section, wordCount } from './tree.ts';

export function entryOf(line: TextLine): OutlineEntry {
  return { kind: 'entry', ...takeMarkers(line), indent: line.indent, joined: line.joined ?? false, children: [] };
}

const titleOfLine = (line: Line): string =>
  line.kind === 'box' ? line.title : line.kind === 'heading' ? textOf(line.spans) : '';

/** A wider table holds data, and no criteria. */
const MOST_COLUMNS = 20;

const isItem = (part: Part): part is OutlineEntry => part.kind === 'entry' && part.style !== undefined;

/** A header row that is not marked as one: "Story | Acceptance criteria". */
function namesColumns(cells: Line[][]): boolean {
  const names = cells.map(plainText);
  return names.every((name) => wordCount(name) <= 3) && names.slice(1).some((name) => isWritten(topicOf(name)));
}

class Builder {
  private readonly sections: Section[];
  private items: OutlineEntry[] = [];

  constructor(private readonly root: Section) {
    this.sections = [root];
  }

  private get section(): Section {
    return this.sections.at(-1) ?? this.root;
  }

  private open(heading: Heading): void {
    while (this.section !== this.root && !divides(this.section, heading)) this.sections.pop();
    const section: Section = {
      kind: 'section',
      title: heading.title,
      topic: heading.topic,
      rank: heading.rank,
      children: [],
    };
    this.section.children.push(section);
    checkLimit('nesting', this.sections.push(section));
    this.items = [];
    if (textOf(heading.rest)) section.children.push(entryOf(textLine(heading.rest)));
  }

  private addEntry(entry: OutlineEntry, next: Line | undefined): void {
    const last = this.items.at(-1);
    const inside = this.items[0] !== undefined && entry.indent >= this.items[0].indent + 2;
    // An item with a list under it ends with that list, where a section would run on.
    const parent = entry.style && next?.kind === 'text' && next.indent >= entry.indent + 2;
    const nextList = next?.kind === 'text' && takeMarkers(next).style !== undefined && this.hasListedCriteria;
    const heading = parent ? undefined : (headingOf(entry) ?? (nextList ? bareLabel(entry) : undefined));
    if (heading && (!inside || (holdsCriteria(heading.topic) && heading.topic !== 'expected'))) {
      this.open(heading);
      return;
    }
    const text = textOf(entry.spans);
    if (!entry.style && entry.joined && last && !isRemark(text) && (inside || !/^\p{Lu}.*[:：]$/u.test(text))) {
      last.children.push(entry);
      return;
    }
    this.items = this.items.slice(0, this.items.findLastIndex((item) => isUnder(item, entry)) + 1);
    (this.items.at(-1) ?? this.section).children.push(entry);
    if (entry.style) checkLimit('nesting', this.items.push(entry));
  }

  private addRow({ cells, header: marked }: RowLine): void {
    if (cells.length > MOST_COLUMNS) return;
    const header = marked || namesColumns(cells);
    const [label, value] = cells;
    // A form laid out as a table: a section's name on the left, its content on the right.
    const topic = cells.length === 2 && label && !header ? topicOf(plainText(label)) : undefined;
    const last = this.section.children.at(-1);
    if (label && value && holdsCriteria(topic)) {
      this.addBox(plainText(label), value);
      return;
    }
    // A table of stories, with a list of criteria beside each.
    const column = last?.kind === 'table' ? last.header.findIndex((name) => isWritten(topicOf(name))) : -1;
    const listed = cells[column]?.filter((line) => line.kind === 'text') ?? [];
    if (last?.kind === 'table' && listed.filter((line) => takeMarkers(line).style).length > 1) {
      for (const { spans } of listed.map(takeMarkers))
        last.rows.push(cells.map((_, at) => (at === column ? spans : [])));
      return;
    }
    // A table that lays out sections.
    if (!header && cells.flat().some((line) => topicOfLeadIn(titleOfLine(line)))) {
      for (const cell of cells) this.addBox('', cell);
      return;
    }
    const row = cells.map(spansOf);
    // A table of one column only frames its list.
    const framed = cells.length === 1 && label?.every((line) => line.kind === 'text' && line.marker && !line.indent);
    const rows = framed && label ? label.map((line) => [spansOf([line])]) : [row];
    this.items = [];
    if (header || (last?.kind !== 'table' && isBold(row.flat())))
      this.section.children.push({ kind: 'table', header: row.map(textOf), rows: [] });
    else if (last?.kind === 'table') last.rows.push(...rows);
    else this.section.children.push({ kind: 'table', header: [], rows });
  }

  private get hasListedCriteria(): boolean {
    return holdsCriteria(this.section.topic) && this.section.children.some(isItem);
  }

  /** A quote may only indent its text. It stands apart if it has its own heading, or comments on a list. */
  private addQuote(lines: Line[]): void {
    const first = textOf(spansOf(lines.slice(0, 1)));
    const comments = this.hasListedCriteria && !stepOf(first);
    if (lines.length > 1 && topicOfLeadIn(first)) this.addBox('', lines);
    else if (comments) this.section.children.push({ ...buildOutline(lines), topic: 'aside' });
    else this.addAll(lines);
  }

  /** A rule may stand between scenarios or numbered criteria. After a plain list, it starts a footer. */
  private addRule(): void {
    const bullets = this.section.children
      .filter(isItem)
      .filter(({ style, spans }) => style === 'bullet' && !stepOf(textOf(spans)));
    const ends = holdsCriteria(this.section.topic) && bullets.length > 1;
    this.open({ title: [], topic: ends ? 'aside' : undefined, rank: RANK.bare + 1, rest: [] });
  }

  private addBox(title: string, lines: Line[]): void {
    const box = buildOutline(lines, topicOfLeadIn(title));
    const own = box.topic !== undefined || title !== '';
    // A box holds a section's criteria if it comes first. After them, it is a remark.
    const follows = this.hasListedCriteria;
    this.section.children.push({
      ...box,
      title: [{ text: title }],
      rank: RANK.box,
      topic: box.topic ?? (follows ? 'aside' : undefined),
    });
    this.items = [];
    // A box with nothing but a section's name is that section's heading.
    const only = own ? box : box.children.length === 1 ? box.children[0] : undefined;
    if (only?.kind === 'section' && only.topic && only.children.length === 0)
      this.open({ ...only, rank: RANK.box, rest: [] });
  }

  addAll(typed: readonly Line[]): void {
    // Line breaks in HTML and rich text make lines that the source's own count does not show.
    checkLimit('lines', typed.length);
    const lines = withLabelledSteps(typed);
    for (const [index, line] of lines.entries()) this.add(typedHeading(line) ?? line, lines[index + 1]);
  }

  private add(line: Line, next: Line | undefined): void {
    if (line.kind === 'text' && line.step) (this.items.at(-1) ?? this.section).children.push(entryOf(line));
    else if (line.kind === 'text') this.addEntry(entryOf(line), next);
    else if (line.kind === 'quote') this.addQuote(line.lines);
    else if (line.kind === 'row') this.addRow(line);
    else if (line.kind === 'box') this.addBox(line.title, line.lines);
    else if (line.kind === 'code') this.section.children.push(line);
    else if (line.kind === 'rule') this.addRule();
    else {
      const inline = labelled(line.spans);
      const topic = topicOfLeadIn(textOf(line.spans));
      const rest = !topic && inline?.topic === 'expected' ? inline.rest : [];
      this.open({ title: line.spans, topic: topic ?? inline?.topic, rank: line.level, rest });
    }
  }
}

/** The tree of sections and lists that a reader sees, whichever way it was marked up. */
export function buildOutline(lines: readonly Line[], topic?: SectionTopic): Section {
  const root: Section = { kind: 'section', title: [], topic, rank: 0, children: [] };
  new Builder(root).addAll(lines);
  return root;
}
