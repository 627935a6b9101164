import { folded, stillApplies } from '../criteria/items.ts';
import { type Piece, piecesOf } from '../criteria/section.ts';
import { splitFrontMatter } from '../formats/front-matter.ts';
import { type Line, textOf } from '../formats/lines.ts';
import { readMarkdown } from '../formats/markdown.ts';
import { buildOutline } from '../outline/build.ts';
import { titlesCriterion } from '../outline/nesting.ts';
import type { OutlineEntry, Section } from '../outline/tree.ts';
import type { SpecCriterion, SpecFile } from './layout.ts';

/** A heading and the lines up to the next one. */
export interface Chapter {
  title: string;
  /** The titles of the headings above it, outermost first. */
  within: string[];
  lines: Line[];
}

export function chaptersOf(markdown: string): Chapter[] {
  const chapters: Chapter[] = [{ title: '', within: [], lines: [] }];
  let open: { title: string; level: number }[] = [];
  for (const line of readMarkdown(splitFrontMatter(markdown).body)) {
    if (line.kind !== 'heading') {
      chapters.at(-1)?.lines.push(line);
      continue;
    }
    open = open.filter(({ level }) => level < line.level);
    // A heading that is struck out has no title left.
    const title = textOf(line.spans);
    chapters.push({ title, within: open.map((outer) => outer.title), lines: [] });
    open.push({ title, level: line.level });
  }
  return chapters;
}

export function fileNamed(files: readonly SpecFile[], name: string): string {
  return files.find(({ path }) => path === name || path.endsWith(`/${name}`))?.text ?? '';
}

export const isTaskList = (path: string): boolean => /(?:^|\/)tasks\.md$/.test(path);

export function taskListOf(files: readonly SpecFile[]): Line[] {
  return chaptersOf(fileNamed(files, 'tasks.md')).flatMap(({ lines }) => lines);
}

/** The file with the criteria: in a spec's folder, the one that is not the task list. */
export function mainText(files: readonly SpecFile[]): string {
  return files.find(({ path }) => !isTaskList(path))?.text ?? '';
}

function sectionsUnder(section: Section): Section[] {
  return section.children.flatMap((part) => (part.kind === 'section' ? [part, ...sectionsUnder(part)] : []));
}

/** The first section of acceptance criteria among these lines, however its heading is set. */
export function criteriaSectionIn(lines: readonly Line[]): Section | undefined {
  const sections = sectionsUnder(buildOutline(lines)).filter(({ topic }) => topic === 'criteria');
  // "Tasks & Acceptance" holds tasks too, and its criteria have a label of their own.
  return sections.find(({ title }) => !/^Tasks\b/.test(textOf(title))) ?? sections[0];
}

const isInside = ({ topic }: Section): boolean => topic !== 'aside' && topic !== 'story';

function listedIn({ children }: Section): (OutlineEntry | Section)[] {
  return children.flatMap((part): (OutlineEntry | Section)[] => {
    if (part.kind !== 'section') return part.kind === 'entry' && part.style ? [part] : [];
    return titlesCriterion(part.title) ? [part] : isInside(part) ? listedIn(part) : [];
  });
}

function itemsIn(section: Section): Piece[] {
  const listed = listedIn(section);
  const numbered = listed.filter((part) => part.kind === 'entry').filter(({ number }) => number);
  // Tasks cite these numbers, so no numbered item is split or joined to the next.
  if (numbered.length > 0 && numbered.length === listed.length)
    return numbered.filter(stillApplies).map((entry) => ({ ...folded(entry), form: 'item', number: entry.number }));
  const pieces = piecesOf(section, isInside, true);
  return pieces.some(({ form }) => form !== 'prose') ? pieces.filter(({ form }) => form !== 'prose') : pieces;
}

/** A section's criteria, each with the number that it is written with or, where those repeat, its position. */
export function numberedIn(section: Section, refOf: (number: string) => string): SpecCriterion[] {
  const items = itemsIn(section);
  const distinct = new Set(items.flatMap(({ number }) => number ?? [])).size === items.length;
  return items.map(({ text, code, number }, index) => ({
    text,
    code,
    ref: refOf((distinct && number) || String(index + 1)),
  }));
}

/** The criteria of a chapter: all its items if it is itself the criteria section, else those of the section in it. */
export function criteriaSectionOf({ title, lines }: Chapter): Section | undefined {
  return criteriaSectionIn([{ kind: 'heading', level: 1, spans: [{ text: title }] }, ...lines]);
}

/** Marks a scenario that has code, a quotation or a number before its "Then". */
export function asScenario(criterion: SpecCriterion): SpecCriterion {
  const setUp = criterion.text.split(/\b(?:Then|THEN)\b/)[0] ?? '';
  const sampled = /["“\d]/.test(setUp) || criterion.code.some((code) => setUp.includes(code));
  return sampled ? { ...criterion, sample: 'values' } : criterion;
}
