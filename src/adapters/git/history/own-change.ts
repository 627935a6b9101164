import { joinLines } from '../files/decode-source.ts';
import { type DiffedPair, diffFiles } from '../files/diff-files.ts';
import { DEFAULT_LIMITS, loadFiles } from '../files/load-files.ts';
import type { CommitRange, Repository } from '../repository.ts';
import { diffTrees, type TreeDifference, type TreeItem } from '../run/trees.ts';
import { type Edit, type Fate, followLines, type Remains } from './follow-lines.ts';
import type { Replacement } from './scratch-commit.ts';

export interface OwnStep {
  range: CommitRange;
  differences: TreeDifference[];
}

/** A line that one of the steps added, and that some other commit has changed since. */
export interface LostLine {
  step: OwnStep;
  path: string;
  text: string;
  fate: Fate;
}

/** Some commits' work as it stands in a later commit, apart from everyone else's. */
export interface OwnChange {
  /** What turns that commit into one that never had the work. */
  undo: Map<string, Replacement>;
  lost: LostLine[];
}

interface End {
  sha: string;
  items: ReadonlyMap<string, TreeItem>;
}

/** One file of the end commit, and what the steps did to it. */
interface Worked extends Pick<Remains, 'takenAway'> {
  lines: readonly string[];
  added: Set<number>;
  lost: LostLine[];
  created: boolean;
  renamedFrom: string | null;
}

async function diffed(repository: Repository, differences: TreeDifference[]): Promise<DiffedPair[]> {
  const { pairs } = await loadFiles(repository, differences, () => null, DEFAULT_LIMITS);
  return diffFiles(repository.scratch, pairs);
}

const editOf = ({ base, head, hunks }: DiffedPair): Edit => ({
  before: base?.lines ?? [],
  after: head?.lines ?? [],
  hunks,
});

const changedSince = ({ differences }: OwnStep, end: End): TreeDifference[] =>
  differences.filter(({ path, head }) => head?.id !== end.items.get(path)?.id);

/** What happened to a step's files after it, by their paths then. Only where one is gone are renames looked for. */
async function laterEdits(repository: Repository, step: OwnStep, end: End): Promise<Map<string, DiffedPair>> {
  let differences = changedSince(step, end).flatMap(({ path, head }): TreeDifference[] =>
    head ? [{ path, base: head, head: end.items.get(path) ?? null }] : [],
  );
  if (differences.some(({ head }) => !head)) {
    const all = await diffTrees(repository, { baseSha: step.range.headSha, headSha: end.sha }, []);
    differences = [...differences, ...all.filter(({ base }) => !base)];
  }
  const pairs = await diffed(repository, differences);
  return new Map(pairs.flatMap((pair) => (pair.base ? [[pair.base.path, pair]] : [])));
}

function record(file: Worked, remains: Remains, origin: Pick<LostLine, 'step' | 'path'>): void {
  for (const index of remains.added) file.added.add(index);
  for (const line of remains.takenAway) {
    // What one step added and another took away again was never in the base, and nobody else removed it.
    const own = file.lost.findIndex(({ text }) => text === line.text);
    if (own >= 0) file.lost.splice(own, 1);
    else file.takenAway.push(line);
  }
  for (const line of remains.lost) file.lost.push({ ...line, ...origin });
}

function linesWithout({ lines, added, takenAway }: Worked): string[] {
  const runs = [...lines.map((line, index) => (added.has(index) ? [] : [line])), []];
  for (const { at, text } of takenAway.toReversed()) runs[at]?.unshift(text);
  return runs.flat();
}

/** Puts back each file as the first step found it, and leaves alone those that others have since added or deleted. */
function undoWholeFiles(steps: readonly OwnStep[], end: End): Map<string, Replacement> {
  const differences = steps.flatMap((step) => step.differences);
  const last = new Map(differences.map(({ path, head }) => [path, head]));
  const first = new Map(differences.toReversed().map(({ path, base }) => [path, base]));
  return new Map([...first].filter(([path]) => Boolean(last.get(path)) === end.items.has(path)));
}

/** A file that one step changed and nobody since is undone whole. Where a file has gone, any other may be its new name. */
function toTellApart(steps: readonly OwnStep[], end: End): (difference: TreeDifference) => boolean {
  const differences = steps.flatMap((step) => step.differences);
  const shared = new Set(steps.flatMap((step) => changedSince(step, end)).map(({ path }) => path));
  const seen = new Set<string>();
  for (const { path } of differences) (seen.has(path) ? shared : seen).add(path);
  const mayRename = shared.size > 0 && differences.some(({ path, head }) => !head || !end.items.has(path));
  return ({ path }) => mayRename || shared.has(path);
}

/** `steps` are oldest first. Text is told apart line by line, and other files whole. */
export async function ownChange(repository: Repository, steps: readonly OwnStep[], end: End): Promise<OwnChange> {
  const undo = undoWholeFiles(steps, end);
  const shared = toTellApart(steps, end);
  const files = new Map<string, Worked>();
  for (const step of steps) {
    const [edits, since] = await Promise.all([
      diffed(repository, step.differences.filter(shared)),
      laterEdits(repository, step, end),
    ]);
    for (const edit of edits) {
      const version = edit.head ?? edit.base;
      if (version?.content !== 'text' || (!edit.head && end.items.has(version.path))) continue;
      const later = edit.head && since.get(version.path);
      const path = later?.head?.path ?? version.path;
      const own = editOf(edit);
      const after = later ? editOf(later) : { before: own.after, after: own.after, hunks: [] };
      const file = files.get(path) ?? {
        ...{ lines: after.after, added: new Set<number>(), takenAway: [], lost: [] },
        ...{ created: !edit.base, renamedFrom: null },
      };
      if (edit.base && edit.base.path !== version.path) file.renamedFrom ??= edit.base.path;
      files.set(path, file);
      record(file, followLines(own, after), { step, path: version.path });
    }
  }
  for (const [path, file] of files) {
    const mode = end.items.get(path)?.mode;
    if (!mode) continue;
    const lines = linesWithout(file);
    const former = file.renamedFrom && !end.items.has(file.renamedFrom) ? file.renamedFrom : path;
    undo.set(path, null);
    if (!file.created || lines.some((line) => line.trim())) undo.set(former, { mode, text: joinLines(lines) });
  }
  return { undo, lost: [...files.values()].flatMap(({ lost }) => lost) };
}
