import { folded, stillApplies } from '../../criteria/items.ts';
import { isStruck, phraseOf } from '../../criteria/phrase.ts';
import { dropStart, rawText, type Span } from '../../formats/lines.ts';
import { buildOutline } from '../../outline/build.ts';
import { topicOf } from '../../outline/topics.ts';
import type { Part } from '../../outline/tree.ts';
import {
  asScenario,
  type Chapter,
  chaptersOf,
  criteriaSectionOf,
  isTaskList,
  mainText,
  numberedIn,
  taskListOf,
} from '../chapters.ts';
import type { SpecCriterion, SpecLayout } from '../layout.ts';
import { tasksIn } from '../tasks.ts';

const FOLDER = /^((?:.*\/)?specs\/(\d{3,}-[^/]+))\//;
const REQUIREMENT_ID = /^\s*(N?FR-\d+(?:\.\d+)?[a-z]?)\b(?: ?[([][^()[\]]{0,60}[)\]])?\s*(?:[:：.–—-]\s*|$)/;
const STORY = /^(?:\P{L}*(?:user story|us)|\D{0,30}) ?-?(\d+[a-z]?)\b/iu;

const idOf = (spans: Span[]): RegExpExecArray | null => REQUIREMENT_ID.exec(rawText(spans));

function requirementsIn(part: Part): SpecCriterion[] {
  if (part.kind === 'code') return [];
  if (part.kind === 'section') return part.topic === 'aside' ? [] : part.children.flatMap(requirementsIn);
  if (part.kind === 'table')
    return part.rows.flatMap(([id = [], text = []]) => (idOf(id) ? [{ ...phraseOf(text), ref: idOf(id)?.[1] }] : []));
  const [id, ref] = idOf(part.spans) ?? [];
  const nested = part.children.flatMap(requirementsIn);
  if (!id) return nested;
  const own = { ...part, spans: dropStart(part.spans, id.length) };
  if (isStruck(part.spans) || !stillApplies(own)) return nested;
  return [{ ...folded({ ...own, children: own.children.filter(({ spans }) => !idOf(spans)) }), ref }, ...nested];
}

function scenariosIn(chapter: Chapter): SpecCriterion[] {
  const story = [chapter.title, ...chapter.within.slice(1).reverse()].flatMap((title) => STORY.exec(title)?.[1] ?? []);
  const section = criteriaSectionOf(chapter);
  // The business outcomes stand under "Success Criteria", which elsewhere heads acceptance criteria.
  if (!section || (!story[0] && !/acceptance scenarios/i.test(rawText(section.title)))) return [];
  return numberedIn(section, (number) => `US${story[0] ?? 1}-${number}`).map(asScenario);
}

const isAside = ({ title, within }: Chapter): boolean =>
  [title, ...within.slice(1)].some((name) => !name || /^clarifications/i.test(name) || topicOf(name) === 'aside');

/** GitHub Spec Kit: each user story's acceptance scenarios, and the numbered requirements. */
export const specKit: SpecLayout = {
  placeOf(path) {
    const [, root, name] = FOLDER.exec(path) ?? [];
    return root && name ? { root, name } : undefined;
  },
  folders: ['specs'],
  aliasesOf: (name) => [`spec-${/^[\d-]+(?=-)/.exec(name)?.[0]}`],
  pathOf: (paths) => paths.find((path) => !isTaskList(path)),
  isRead: (path) => /^(?:spec|tasks)\.md$/.test(path.replace(FOLDER, '')),
  isBookkeeping: (path) => /(?:^|\/)\.specify\//.test(path),
  recognises: ({ text }) => /^# Feature Specification:|^\*\*Feature Branch\*\*|^[-*] \*\*FR-\d{3}:?\*\*/m.test(text),
  read(files) {
    const chapters = chaptersOf(mainText(files)).filter((chapter) => !isAside(chapter));
    const criteria = chapters.flatMap((one) => [...scenariosIn(one), ...requirementsIn(buildOutline(one.lines))]);
    // A later table may repeat a requirement's id.
    const seen = new Set<string | undefined>();
    return {
      title: chapters[0]?.title.replace(/^Feature Specification: /, '') ?? '',
      criteria: criteria.filter(({ ref }) => !seen.has(ref) && seen.add(ref)),
      tasks: tasksIn(taskListOf(files), (text) => text.match(/(?<=\[)US\d+[a-z]?(?=\])|\bN?FR-\d+[a-z]?/g) ?? []),
    };
  },
};
