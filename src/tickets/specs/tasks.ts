import { excerpt, isStruck, phraseOf } from '../criteria/phrase.ts';
import { type Line, textOf } from '../formats/lines.ts';
import { checkLimit } from '../limits.ts';
import { takeMarkers } from '../outline/markers.ts';
import type { SpecTask } from './layout.ts';

const BOX = /^\[([ xX~-])\](\*)?/;
const TASK_ID = /^(?:\* ?)?(?:(?:Sub)?task )?(T\d{1,4}[a-z]?|\d{1,3}(?:\.\d{1,3}){0,3})(?:[.:]? |[.:]$)|^\* ?/i;
const LABELS = /^(?:\[\w{1,8}\] ?)+/;
const LONGEST_LINE = 2000;
const MOST_CITED = 200;

interface ListedTask {
  task: SpecTask;
  indent: number;
  parent: ListedTask | undefined;
}

function taskOf(line: Line): SpecTask | undefined {
  const box = line.kind === 'text' && line.marker ? BOX.exec(textOf(line.spans)) : null;
  if (!box || line.kind !== 'text') return undefined;
  const { spans } = takeMarkers(line);
  if (isStruck(spans)) return undefined;
  const phrase = phraseOf(spans);
  const [id = '', ref] = TASK_ID.exec(phrase.text) ?? [];
  const text = phrase.text.slice(id.length).replace(LABELS, '');
  return { ...excerpt(phrase, text), ref, ticked: /x/i.test(box[1] ?? ''), cites: [], optional: Boolean(box[2]) };
}

/**
 * The check boxes that have no others under them. `citesIn` finds criteria's ids in a task or in a line under it, and
 * a sub-task cites what its parent does.
 */
export function tasksIn(lines: readonly Line[], citesIn: (text: string) => string[]): SpecTask[] {
  const listed: ListedTask[] = [];
  for (const line of lines) {
    if (line.kind !== 'text') continue;
    let above = listed.at(-1);
    while (above && above.indent >= line.indent) above = above.parent;
    const task = taskOf(line);
    if (task) listed.push({ task, indent: line.indent, parent: above });
    const cites = (task ?? above?.task)?.cites;
    cites?.push(...citesIn(textOf(line.spans).slice(0, LONGEST_LINE)).slice(0, Math.max(MOST_CITED - cites.length, 0)));
  }
  checkLimit('specItems', listed.length);
  const parents = new Set(listed.map(({ parent }) => parent));
  const citesOf = (one: ListedTask | undefined): string[] => (one ? [...one.task.cites, ...citesOf(one.parent)] : []);
  return listed
    .filter((one) => !parents.has(one))
    .map((one) => ({ ...one.task, ref: one.task.ref ?? one.parent?.task.ref, cites: [...new Set(citesOf(one))] }));
}

/** The numbers in "1, 3-5" or "2.1–2.4", with each range written out. */
export function numbersIn(text: string): string[] {
  const ranges = text.matchAll(/((?:\d{1,3}\.)?)(\d{1,3})(?: ?[-–] ?(?:#|AC)?\1(\d{1,2})(?![.\d]))?/g);
  return [...ranges].flatMap(([, prefix, first, last]) => {
    const count = Math.max(Number(last ?? first) - Number(first), 0) + 1;
    return Array.from({ length: count }, (_, index) => `${prefix}${Number(first) + index}`);
  });
}
