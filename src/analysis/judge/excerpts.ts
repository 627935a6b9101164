import type { ChangedSymbol, FileVersion } from '../../domain/change.ts';
import type { CodeSymbol } from '../../domain/symbol.ts';
import type { Syntax } from '../../domain/syntax-facts.ts';
import { factsOf } from '../code/file-facts.ts';
import { onceForEach } from '../once-for-each.ts';
import type { DiffFile } from './diff-lines.ts';

/** A class or the like is shown whole only while it is this short. Otherwise its members are shown one by one. */
const LONGEST_CONTAINER = 30;
const CONTAINERS = new Set(['class', 'interface', 'struct', 'enum', 'module', 'namespace', 'package', 'object']);
/** The lines on each side of one in a function that is too long to show, or in a file that has no symbols. */
const MARGIN = 10;
const LONGEST_CHAIN = 80;

/** Lines of a file that are shown together or not at all, as places in its diff. */
export interface Excerpt {
  file: DiffFile;
  places: number[];
}

/** A symbol, or a statement of several lines. */
interface Block {
  start: number;
  end: number;
  isContainer: boolean;
  /** A symbol's qualified name, and the line that declares it. */
  symbol?: { name: string; line: number };
  /** Where the last call of a chain starts. The calls before it say how its callback is registered. */
  lastCall?: number;
}

function symbolBlocks(symbols: readonly CodeSymbol[], prefix = ''): Block[] {
  return symbols.flatMap(({ name, kind, range, selection_range, children }) => [
    {
      start: range.start.line + 1,
      end: range.end.line + 1,
      isContainer: CONTAINERS.has(kind),
      symbol: { name: prefix + name, line: selection_range.start.line + 1 },
    },
    ...symbolBlocks(children, `${prefix}${name}.`),
  ]);
}

const chainStart = (node: Syntax): number => (node.kind === 'call' && node.on ? chainStart(node.on) : node.line);

function statementBlock(node: Syntax): Block[] {
  const start = chainStart(node);
  if (!('endLine' in node) || node.endLine === start) return [];
  const chain = node.line > start && node.line - start < LONGEST_CHAIN && { lastCall: node.line };
  return [{ start, end: node.endLine, isContainer: node.kind === 'class', ...chain }];
}

/** Outermost first. */
export const blocksIn = onceForEach((version: FileVersion): Block[] => {
  const statements = factsOf(version).flatMap(({ node }) => statementBlock(node));
  return [...symbolBlocks(version.symbols), ...statements].sort((a, b) => a.start - b.start || b.end - a.end);
});

export function blocksAround(version: FileVersion | null, line: number): Block[] {
  return version ? blocksIn(version).filter(({ start, end }) => start <= line && line <= end) : [];
}

function placesBetween(file: DiffFile, start: number, end: number): number[] {
  const first = file.places.head[Math.max(start, 1)] ?? file.lines.length;
  const last = file.places.head[end] ?? file.lines.length - 1;
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

/** These lines of head, with the removed lines among them, under the opening lines of what holds them. */
export function linesBetween(file: DiffFile, start: number, end: number): Excerpt {
  const openings = blocksAround(file.head, start).flatMap((block) =>
    block.lastCall
      ? placesBetween(file, block.start, block.lastCall)
      : (file.places.head[block.symbol?.line ?? 0] ?? []),
  );
  return { file, places: [...openings, ...placesBetween(file, start, end)] };
}

/** The largest function or statement of at most `longest` lines around a line. */
export function excerptAround(file: DiffFile, line: number, longest: number): Excerpt {
  const blocks = blocksAround(file.head, line);
  const fits = ({ start, end, isContainer }: Block) => end - start < (isContainer ? LONGEST_CONTAINER : longest);
  const { start, end } = blocks.find(fits) ?? { start: line, end: line };
  const isCut = blocks.some((block) => !block.isContainer && !fits(block));
  const isUnparsed = !file.head?.facts && !file.head?.symbols.length;
  // A changelog's neighbouring lines change with each rebase.
  const margin = (isCut || isUnparsed) && file.role !== 'docs' ? MARGIN : 0;
  const outer = (isCut && blocks.find((block) => !block.isContainer)) || { start: 1, end: file.lines.length };
  return linesBetween(
    file,
    Math.min(start, Math.max(line - margin, outer.start)),
    Math.max(end, Math.min(line + margin, outer.end)),
  );
}

export function changedPlaces(file: DiffFile, { added, removed }: Pick<ChangedSymbol, 'added' | 'removed'>): number[] {
  return [
    ...added.flatMap((line) => file.places.head[line] ?? []),
    ...removed.flatMap((line) => file.places.base[line] ?? []),
  ];
}

/** Every changed line of a symbol, each within the code around it. */
export function excerptOfSymbol(file: DiffFile, symbol: ChangedSymbol, longest: number): Excerpt {
  const places = new Set<number>();
  const onlyLost = symbol.side === 'head' && symbol.added.length === 0;
  const anchors = onlyLost ? linesAfterRemoved(file, symbol) : symbol.added;
  for (const line of file.role === 'docs' ? [] : anchors) {
    const place = file.places.head[line] ?? -1;
    if (places.has(place) || !file.lines[place]?.text) continue;
    for (const each of excerptAround(file, line, longest).places) places.add(each);
  }
  return { file, places: [...new Set([...places, ...changedPlaces(file, symbol)])] };
}

function linesAfterRemoved(file: DiffFile, symbol: ChangedSymbol): number[] {
  const next = changedPlaces(file, symbol).flatMap((place) => file.lines[place + 1] ?? []);
  const inside = next.filter(({ mark, line }) => mark !== '-' && line <= symbol.endLine);
  return [symbol.startLine, ...inside.map(({ line }) => line)];
}
