import { joinPhrases, type Phrase, phraseOf } from '../../criteria/phrase.ts';
import { type Line, plainText } from '../../formats/lines.ts';
import { asScenario, type Chapter, chaptersOf, fileNamed, taskListOf } from '../chapters.ts';
import type { SpecCriterion, SpecLayout } from '../layout.ts';
import { tasksIn } from '../tasks.ts';

const FOLDER = /^(((?:.*\/)?openspec)\/changes\/(?:archive\/(?:\d{4}-\d\d-\d\d-)?|(?!archive\/))([^/]+))\/(.+)/;
const DELTA = /^specs\/.*spec\.md$/;
const REQUIREMENT = /^Requirement ?[:：] ?(.+)/i;
const SCENARIO = /^Scenario ?[:：] ?(.*)/i;

const phraseIn = (lines: Line[]): Phrase =>
  joinPhrases(lines.flatMap((line) => (line.kind === 'text' ? [phraseOf(line.spans)] : [])));

const removal = (name: string): SpecCriterion => ({ text: `${name} is removed`, code: [], ref: name });

function criteriaIn({ title, within, lines }: Chapter, next: Chapter | undefined): SpecCriterion[] {
  const operation = [...within, title].flatMap((name) => /^(REMOVED|RENAMED) Requirements/i.exec(name)?.[1] ?? []);
  const requirement = REQUIREMENT.exec(title)?.[1];
  if (operation[0]?.toUpperCase() === 'REMOVED') {
    const listed = plainText(lines).match(/(?<=^- (?:### )?Requirement: ).+/gm) ?? [];
    return (requirement ? [requirement] : listed).map(removal);
  }
  if (operation[0]) return [];
  // A requirement is checked by its scenarios, and by its own sentence only if it has none.
  if (requirement) return next?.within.includes(title) ? [] : [{ ...phraseIn(lines), ref: requirement }];
  const scenario = SCENARIO.exec(title)?.[1];
  const parent = REQUIREMENT.exec(within.at(-1) ?? '')?.[1];
  if (scenario === undefined || !parent) return [];
  return [
    asScenario({
      ...joinPhrases([{ text: scenario, code: [] }, phraseIn(lines)], ': '),
      ref: `${parent} / ${scenario}`,
    }),
  ];
}

/** OpenSpec: a change's folder, whose deltas add, modify and remove requirements. */
export const openSpec: SpecLayout = {
  placeOf(path) {
    const [, root, , name] = FOLDER.exec(path) ?? [];
    return root && name ? { root, name } : undefined;
  },
  folders: ['openspec'],
  isRead(path) {
    const inside = FOLDER.exec(path)?.[4] ?? '';
    return DELTA.test(inside) || inside === 'proposal.md' || inside === 'tasks.md';
  },
  isBookkeeping: (path) => /(?:^|\/)openspec\/(?:specs|changes)\//.test(path),
  recognises: ({ text }) => /^## (?:ADDED|MODIFIED|REMOVED|RENAMED) Requirements|^### Requirement: /m.test(text),
  read(files) {
    const deltas = files.filter(({ path }) => !/(?:^|\/)(?:proposal|tasks)\.md$/.test(path));
    const proposal = chaptersOf(fileNamed(files, 'proposal.md'));
    return {
      title: proposal[2]?.within[0]?.replace(/^(?:Change Proposal|Change|Proposal|Why)(?:: |$)/, '') ?? '',
      criteria: deltas.flatMap(({ text }) =>
        chaptersOf(text).flatMap((chapter, index, all) => criteriaIn(chapter, all[index + 1])),
      ),
      tasks: tasksIn(taskListOf(files), () => []),
    };
  },
  // A modified requirement restates the scenarios that it already had.
  earlierCriteriaIn(path) {
    const [, , home, , inside = ''] = FOLDER.exec(path) ?? [];
    return DELTA.test(inside) ? `${home}/${inside}` : undefined;
  },
};
