import { splitFrontMatter } from '../../formats/front-matter.ts';
import { buildOutline } from '../../outline/build.ts';
import { topicOf } from '../../outline/topics.ts';
import { type Chapter, chaptersOf, mainText, numberedIn } from '../chapters.ts';
import type { SpecContent, SpecCriterion, SpecLayout } from '../layout.ts';
import { tasksIn } from '../tasks.ts';

// `archive/tasks` holds deleted tasks, whose ids are used again.
const TASK_FILE = /(?:^|\/)\.?backlog\/(?:tasks|completed)\/([a-z]+-\d+(?:\.\d+)*)(?:[ -][^/]*)?\.md$/i;

const STATUSES: Record<string, SpecContent['status']> = { 'to do': 'planned', draft: 'planned', done: 'done' };

/** The lines of the first such section. The notes may have another of the same name. */
function sectionLines(chapters: Chapter[], topic: 'criteria' | 'done'): Chapter['lines'] {
  const start = chapters.findIndex(({ title }) => topicOf(title) === topic);
  const [first, ...rest] = start < 0 ? [] : chapters.slice(start);
  const end = rest.findIndex(({ within }) => !within.includes(first?.title ?? ''));
  return [...(first ? [first] : []), ...rest.slice(0, end < 0 ? undefined : end)].flatMap(({ lines }) => lines);
}

/** Backlog.md: one file for each task. Its criteria are its check boxes. */
export const backlog: SpecLayout = {
  placeOf(path) {
    const id = TASK_FILE.exec(path)?.[1];
    return id ? { root: path, name: id.toUpperCase() } : undefined;
  },
  folders: ['backlog', '.backlog'],
  aliasesOf: (name) => [name.replace(/^[A-Z]+/, 'task')],
  isBookkeeping: (path) => /(?:^|\/)\.?backlog\/(?:tasks|completed|drafts|archive|milestones)\/.*\.md$/.test(path),
  recognises({ text }) {
    const { field } = splitFrontMatter(text);
    return text.includes('<!-- AC:BEGIN -->') || (/^[a-z]+-[\d.]+$/i.test(field('id')) && field('status') !== '');
  },
  read(files) {
    const { field } = splitFrontMatter(mainText(files));
    const chapters = chaptersOf(mainText(files));
    const [own, done] = [sectionLines(chapters, 'criteria'), sectionLines(chapters, 'done')];
    const criteria: SpecCriterion[] = [
      ...numberedIn(buildOutline(own, 'criteria'), (number) => `#${number}`),
      ...numberedIn(buildOutline(done, 'done'), (number) => `DoD #${number}`),
    ];
    // A criterion's text also holds its details, so its box is the longest that fits.
    const boxes = tasksIn([...own, ...done], () => []).sort((a, b) => b.text.length - a.text.length);
    return {
      title: field('title'),
      criteria,
      tasks: criteria.map(({ text, code, ref = '' }) => {
        return {
          text,
          code,
          ref,
          cites: [ref],
          optional: false,
          ticked: boxes.find((box) => text.includes(box.text))?.ticked ?? false,
        };
      }),
      status: STATUSES[field('status').toLowerCase()],
    };
  },
};
