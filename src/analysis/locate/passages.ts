import type { ChangedFile, ChangedSymbol, Role } from '../../domain/change.ts';
import type { CodeSymbol } from '../../domain/symbol.ts';
import { withoutComments } from '../text/comments.ts';
import type { NumberedLine, PasteFinder } from './pasted.ts';

/** What a passage can be evidence of. */
export type Medium = 'code' | 'test' | 'docs' | 'comments';

/** Changed lines of one symbol that lie close together, without comments. */
export interface Passage {
  file: ChangedFile;
  symbol: ChangedSymbol | null;
  role: Role;
  medium: Medium;
  added: NumberedLine[];
  removed: NumberedLine[];
  /** The unchanged code around them. */
  context: string[];
}

const LONGEST_SPAN = 40;
const CONTEXT_LINES = 10;
/** Longer lines are data or minified code. */
const LONGEST_LINE = 2000;

const MEDIUM: Record<Role, Medium> = { code: 'code', config: 'code', test: 'test', docs: 'docs' };

function codeOf(version: ChangedFile['head']): string[] {
  return version ? withoutComments(version).map((line) => line.slice(0, LONGEST_LINE)) : [];
}

function linesOf(numbers: readonly number[], text: readonly string[]): NumberedLine[] {
  return numbers
    .map((number) => ({ number, text: text[number - 1] ?? '' }))
    .filter((line) => /[\p{L}\p{N}]/u.test(line.text));
}

/** Where each removed line stood, as a line of the head. */
function placesOfRemoved(file: ChangedFile): Map<number, number> {
  const places = new Map<number, number>();
  for (const { baseStart, baseCount, headStart, headCount } of file.hunks)
    for (let offset = 0; offset < baseCount; offset++)
      places.set(baseStart + offset, headStart + Math.min(offset, Math.max(headCount - 1, 0)));
  return places;
}

interface Placed {
  at: number;
  line: NumberedLine;
  side: 'added' | 'removed';
}

function clustersOf(lines: Placed[]): Placed[][] {
  const clusters: Placed[][] = [];
  for (const placed of lines.sort((a, b) => a.at - b.at)) {
    const open = clusters.at(-1);
    if (open && placed.at - (open[0]?.at ?? 0) < LONGEST_SPAN && open.length < 2 * LONGEST_SPAN) open.push(placed);
    else clusters.push([placed]);
  }
  return clusters;
}

const isLoose = ({ name, kind }: ChangedSymbol): boolean => name === null || kind === 'key';

/**
 * Lines outside any symbol come as one entry for each run, though neighbouring runs belong together. So do
 * neighbouring settings, such as a workflow's trigger and its steps.
 */
function withLooseLinesJoined({ symbols }: ChangedFile): ChangedSymbol[] {
  const loose = symbols.filter(isLoose);
  if (!loose[0]) return symbols;
  const lines = { added: loose.flatMap(({ added }) => added), removed: loose.flatMap(({ removed }) => removed) };
  return [...symbols.filter((symbol) => !isLoose(symbol)), { ...loose[0], name: null, kind: null, ...lines }];
}

export interface FileText {
  passages: Passage[];
  /** Without comments. */
  base: string[];
  head: string[];
}

function startsOf(symbols: readonly CodeSymbol[], prefix = ''): [line: number, name: string][] {
  return symbols.flatMap(({ name, range, children }) => [
    ...startsOf(children, `${prefix}${name}.`),
    [range.start.line + 1, prefix + name],
  ]);
}

function commentsOf(file: ChangedFile, code: readonly string[], findPasted: PasteFinder): Passage[] {
  const lines = file.head?.lines ?? [];
  // A comment above a symbol is about that symbol.
  const starts = new Map(startsOf(file.head?.symbols ?? []));
  return file.symbols.flatMap((symbol) => {
    const written = linesOf(symbol.added, lines).filter(({ number }) => !code[number - 1]?.trim());
    const pasted = findPasted(written);
    const added = written.filter(({ number }) => !pasted.has(number));
    const last = added.at(-1)?.number;
    if (last === undefined) return [];
    const about = { ...symbol, name: starts.get(last + 1) ?? starts.get(last + 2) ?? symbol.name };
    return [{ file, symbol: about, role: symbol.role, medium: 'comments' as const, added, removed: [], context: [] }];
  });
}

/** A file without changed lines, such as an image or a moved file, is one passage that has only its name. */
export function passagesOfFile(file: ChangedFile, findPasted: PasteFinder, withComments: boolean): FileText {
  const [base, head] = [codeOf(file.base), codeOf(file.head)];
  if (file.hunks.length === 0) {
    const medium = MEDIUM[file.role];
    const named = { file, symbol: null, role: file.role, medium, added: [], removed: [], context: [] };
    const telling = file.content === 'binary' || (file.content === 'text' && file.status !== 'modified');
    return { passages: telling ? [named] : [], base, head };
  }

  const addedNumbers = file.symbols.flatMap((symbol) => symbol.added).sort((a, b) => a - b);
  const added = new Set(addedNumbers);
  const pasted = findPasted(linesOf(addedNumbers, head));
  const places = placesOfRemoved(file);

  const passages = withLooseLinesJoined(file).flatMap((symbol) => {
    const medium = MEDIUM[symbol.role];
    // A test may well take its title from a criterion.
    const written = linesOf(symbol.added, head).filter(({ number }) => medium === 'test' || !pasted.has(number));
    const placed = [
      ...written.map((line): Placed => ({ at: line.number, line, side: 'added' })),
      ...linesOf(symbol.removed, base).map(
        (line): Placed => ({ at: places.get(line.number) ?? 0, line, side: 'removed' }),
      ),
    ];
    return clustersOf(placed).map((cluster): Passage => {
      const side = (name: Placed['side']): NumberedLine[] =>
        cluster.filter((each) => each.side === name).map(({ line }) => line);
      const from = Math.max((cluster[0]?.at ?? 0) - CONTEXT_LINES, symbol.name ? symbol.startLine : 1, 1);
      const to = Math.min((cluster.at(-1)?.at ?? 0) + CONTEXT_LINES, symbol.name ? symbol.endLine : head.length);
      const context = symbol.side === 'head' ? head.slice(from - 1, to).filter((_, at) => !added.has(from + at)) : [];
      return { file, symbol, role: symbol.role, medium, added: side('added'), removed: side('removed'), context };
    });
  });
  return { passages: withComments ? [...passages, ...commentsOf(file, head, findPasted)] : passages, base, head };
}
