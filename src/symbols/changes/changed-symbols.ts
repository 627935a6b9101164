import type { ChangedFile, ChangedSymbol, FileVersion, Hunk } from '../../domain/change.ts';
import { flatten } from '../tree.ts';
import { bodyOf, pairSiblings, pairStrays } from './pair-symbols.ts';
import { type SymbolNode, symbolTree } from './symbol-tree.ts';

type Diffed = Omit<ChangedFile, 'symbols'>;

const run = (start: number, count: number) => Array.from({ length: count }, (_, index) => start + index);
const removedBy = (hunk: Hunk) => run(hunk.baseStart, hunk.baseCount);
const addedBy = (hunk: Hunk) => run(hunk.headStart, hunk.headCount);

function hasText(version: FileVersion | null, lines: readonly number[]): boolean {
  return lines.some((line) => version?.lines[line - 1]?.trim());
}

function placeOf({ qualified, kind, role, start, end }: SymbolNode) {
  return { name: qualified, kind, role, startLine: start, endLine: end };
}

function howChanged(file: Diffed, node: SymbolNode, old: SymbolNode): Pick<ChangedSymbol, 'change' | 'from'> {
  const from = { path: old.version.path, name: old.qualified };
  if (old.name !== node.name) return { change: 'renamed', from };
  const elsewhere = old.version !== file.base || old.qualified !== node.qualified;
  // Under one parent indentation counts, as a block may have gained or lost a line by it.
  const textOf = (symbol: SymbolNode) =>
    (elsewhere ? bodyOf(symbol) : symbol.version.lines.slice(symbol.start - 1, symbol.end)).join('\n');
  if (textOf(old) === textOf(node)) return { change: 'moved', from };
  return elsewhere ? { change: 'modified', from } : { change: 'modified' };
}

function inHead(file: Diffed, node: SymbolNode): ChangedSymbol[] {
  const old = node.partner;
  const removed = old && old.version === file.base ? old.changed : [];
  if (!hasText(file.head, node.changed) && !hasText(file.base, removed)) return [];
  const how = old ? howChanged(file, node, old) : { change: 'added' as const };
  return [{ ...placeOf(node), ...how, side: 'head', added: node.changed, removed }];
}

function inBase(file: Diffed, node: SymbolNode): ChangedSymbol[] {
  if (node.partner || !hasText(file.base, node.changed)) return [];
  return [{ ...placeOf(node), change: 'removed', side: 'base', added: [], removed: node.changed }];
}

/** Splits lines where a symbol stands between them, and drops the runs that are blank. */
function runsOf(version: FileVersion | null, lines: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.at(-1) === line - 1) last.push(line);
    else runs.push([line]);
  }
  return runs.filter((lines) => hasText(version, lines));
}

function outsideSymbols(file: Diffed, addedLines: number[], removedLines: number[]): ChangedSymbol[] {
  const entry = (change: ChangedSymbol['change'], added: number[], removed: number[]): ChangedSymbol => {
    const [side, lines] = change === 'removed' ? (['base', removed] as const) : (['head', added] as const);
    const place = { startLine: lines[0] ?? 0, endLine: lines.at(-1) ?? 0 };
    return { name: null, kind: null, role: file.role, ...place, change, side, added, removed };
  };
  const [added, removed] = [runsOf(file.head, addedLines), runsOf(file.base, removedLines)];
  if (added.length === 0) return removed.map((lines) => entry('removed', [], lines));
  return added.map((lines, index) =>
    index === 0 && removed.length > 0 ? entry('modified', lines, removed.flat()) : entry('added', lines, []),
  );
}

/** Sees each file's hunks as symbols. It takes all files at once, since a symbol may move between them. */
export function withChangedSymbols(files: readonly Diffed[]): ChangedFile[] {
  const trees = files.map((file) => {
    const base = symbolTree(file.base, file.role, file.hunks.flatMap(removedBy));
    const head = symbolTree(file.head, file.role, file.hunks.flatMap(addedBy));
    pairSiblings(base.roots, head.roots);
    return { file, base, head, baseNodes: flatten(base.roots), headNodes: flatten(head.roots) };
  });
  pairStrays(
    trees.flatMap((tree) => tree.baseNodes),
    trees.flatMap((tree) => tree.headNodes),
  );
  return trees.map(({ file, base, head, baseNodes, headNodes }) => {
    const symbols = [
      ...headNodes.flatMap((node) => inHead(file, node)),
      ...baseNodes.flatMap((node) => inBase(file, node)),
      ...file.hunks.flatMap((hunk) =>
        outsideSymbols(
          file,
          addedBy(hunk).filter((line) => head.outside.has(line)),
          removedBy(hunk).filter((line) => base.outside.has(line)),
        ),
      ),
    ];
    symbols.sort((a, b) => Number(a.side === 'base') - Number(b.side === 'base') || a.startLine - b.startLine);
    return { ...file, symbols };
  });
}
