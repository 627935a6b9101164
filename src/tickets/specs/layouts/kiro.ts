import { buildOutline } from '../../outline/build.ts';
import { topicOf } from '../../outline/topics.ts';
import {
  type Chapter,
  chaptersOf,
  criteriaSectionOf,
  isTaskList,
  mainText,
  numberedIn,
  taskListOf,
} from '../chapters.ts';
import type { SpecCriterion, SpecLayout } from '../layout.ts';
import { numbersIn, tasksIn } from '../tasks.ts';

const FOLDER = /^((?:.*\/)?\.kiro\/specs\/([^/]+))\//;
const REQUIREMENT_ID = /^(?:([A-Z]{1,4}-\d+)|\D{0,20}(\d+(?:\.\d+)?))/;
const CITATION =
  /^\W{0,3}(?:validates|requirements?|reqs?|要件|需求|requisitos|anforderungen|exigences)[ :：]+(.*)|\(requirements?:? ([^)]*)\)/i;
const BUG_REPORT = /^#+ (?:Bugfix Requirements|Current Behaviou?r \(Defect\)|Unchanged Behaviou?r)/im;

function requirementCriteria(chapters: Chapter[]): SpecCriterion[] {
  let count = 0;
  return chapters.flatMap((chapter) => {
    const section = criteriaSectionOf(chapter);
    if (!section) return [];
    const heading = topicOf(chapter.title) === 'criteria' ? chapter.within.at(-1) : chapter.title;
    // What stands directly under the document's title, such as "Success Criteria", belongs to no requirement.
    if (!heading || (heading === chapter.within[0] && !REQUIREMENT_ID.test(heading))) return [];
    const [, lettered, number] = REQUIREMENT_ID.exec(heading) ?? [];
    count++;
    return numberedIn(section, (item) => (item.includes('.') ? item : `${lettered ?? number ?? count}.${item}`));
  });
}

/** `1.x` describes the defect, `2.x` the fix, and `3.x` what must keep working. */
function bugCriteria(chapters: Chapter[]): SpecCriterion[] {
  return chapters
    .flatMap(({ lines }) => numberedIn(buildOutline(lines, 'criteria'), (number) => number))
    .filter(({ ref = '' }) => /^[23]\./.test(ref));
}

function citesIn(text: string): string[] {
  const [, line, inline] = CITATION.exec(text) ?? [];
  const cited = (line ?? inline ?? '').replace(/\b(?:design|section|property)\b[^,]*/gi, '');
  const lettered = /\b[A-Z]{1,4}-\d+(?:\.\d+)?/g;
  return [...(cited.match(lettered) ?? []), ...numbersIn(cited.replace(lettered, ''))];
}

/** Kiro: the acceptance criteria of each numbered requirement. */
export const kiro: SpecLayout = {
  placeOf(path) {
    const [, root, name] = FOLDER.exec(path) ?? [];
    return root && name ? { root, name } : undefined;
  },
  folders: ['.kiro'],
  pathOf: (paths) => paths.find((path) => !isTaskList(path)),
  isRead: (path) => /^(?:requirements|bugfix|tasks)\.md$/.test(path.replace(FOLDER, '')),
  recognises: ({ text }) => BUG_REPORT.test(text) || /^#{2,3} (?:Requirement|要件|需求|Requisito) ?\d/m.test(text),
  read(files) {
    const chapters = chaptersOf(mainText(files));
    return {
      title: chapters[1]?.title.replace(/^(?:Bugfix )?Requirements(?: Document)?\W*/i, '') ?? '',
      criteria: BUG_REPORT.test(mainText(files)) ? bugCriteria(chapters) : requirementCriteria(chapters),
      tasks: tasksIn(taskListOf(files), citesIn),
    };
  },
};
