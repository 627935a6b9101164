import { joinPhrases, phraseOf } from '../../criteria/phrase.ts';
import { splitFrontMatter } from '../../formats/front-matter.ts';
import { readMarkdown } from '../../formats/markdown.ts';
import { takeMarkers } from '../../outline/markers.ts';
import { topicOf } from '../../outline/topics.ts';
import { type Chapter, chaptersOf, criteriaSectionIn, mainText, numberedIn } from '../chapters.ts';
import type { SpecCriterion, SpecLayout } from '../layout.ts';
import { numbersIn, tasksIn } from '../tasks.ts';

const STORY_FILE = /(?:^|\/)(?:docs\/stories|(?:implementation|sprint)-artifacts(?:\/stories)?)\/([^/]+)\.md$/;
const STORY_ID = /^(?:story-)?(\d+[a-z]?(?:[.-]\d+[a-z]?){1,2})(?=[.-]|$)/;
const CRITERION_TITLE = /^AC[ -]?#?(\d+(?:\.\d+)?[a-z]?)\b\W*/;
const CITATION = /\(ACs?(?![a-z])[^)]*\)/;

/** Criteria that have a heading each. */
function headedCriteria(chapters: Chapter[]): SpecCriterion[] {
  const home = chapters.find(({ title }) => topicOf(title) === 'criteria');
  return chapters.flatMap(({ title, within, lines }) => {
    const [id, number] = CRITERION_TITLE.exec(title) ?? [];
    // A review repeats them under a heading of its own.
    if (!id || !home || !within.join('\n').startsWith([...home.within, home.title].join('\n'))) return [];
    const details = lines.flatMap((line) => (line.kind === 'text' ? [phraseOf(takeMarkers(line).spans)] : []));
    return [
      { ...joinPhrases([{ text: title.slice(id.length), code: [] }, joinPhrases(details)], ': '), ref: `AC${number}` },
    ];
  });
}

/** BMAD: one file for each story. */
export const bmad: SpecLayout = {
  placeOf(path) {
    const file = STORY_FILE.exec(path)?.[1] ?? '';
    const id = STORY_ID.exec(file)?.[1];
    if (id) return { root: path, name: `story-${id.replaceAll('-', '.')}` };
    return /^(?:tech-)?spec-/.test(file) ? { root: path, name: file } : undefined;
  },
  folders: ['_bmad-output'],
  isBookkeeping: (path) => /(?:^|\/)(?:_bmad-output|docs\/(?:sprint-artifacts|qa\/gates))\//.test(path),
  recognises: ({ text }) => /^# (?:Story \d\w*[.-]\d|Tech-Spec:)|^## Tasks (?:& Acceptance|\/ Subtasks)/m.test(text),
  read(files) {
    const { field, body } = splitFrontMatter(mainText(files));
    const chapters = chaptersOf(body);
    const headed = headedCriteria(chapters);
    const section = headed.length > 0 ? undefined : criteriaSectionIn(readMarkdown(body));
    const taskLines = chapters
      .filter(({ title, within }) => [title, ...within].some((name) => /^Tasks\b/.test(name)) && !/review/i.test(title))
      .flatMap(({ lines }) => lines);
    const citesIn = (text: string): string[] =>
      numbersIn(CITATION.exec(text)?.[0] ?? '').map((number) => `AC${number}`);
    return {
      title: field('title') || (chapters[1]?.title.replace(/^Story \S+ /, '') ?? ''),
      criteria: section ? numberedIn(section, (number) => `AC${number}`) : headed,
      tasks: tasksIn(taskLines, citesIn),
    };
  },
};
