import { setTimeout } from 'node:timers/promises';
import type { Change, ChangedFile, FileVersion } from '../../domain/change.ts';
import type { SymbolSource } from '../../domain/symbol.ts';
import type { Tree } from '../../domain/tree.ts';
import { withChangedSymbols } from '../../symbols/changes/changed-symbols.ts';
import { readDeclared } from './files/attributes.ts';
import { type DiffedPair, diffFiles } from './files/diff-files.ts';
import { hashFiles } from './files/files-hash.ts';
import { isGeneratedPath } from './files/generated.ts';
import { DEFAULT_LIMITS, type FilePair, type Limits, loadFiles, type Version } from './files/load-files.ts';
import { Outliner, type Outlines } from './files/outliner.ts';
import { roleOf } from './files/role.ts';
import { isData, worthOutlining } from './files/worth-outlining.ts';
import type { CommitRange, Repository } from './repository.ts';
import { diffTrees, listTree, type TreeDifference, type TreeItem, undo } from './run/trees.ts';
import { openTree } from './tree.ts';

export { DEFAULT_LIMITS, type Limits };

export interface ReadOptions {
  symbols: SymbolSource;
  /** Git `:(glob)` patterns, from the top of the repository. */
  exclude?: readonly string[] | undefined;
  limits?: Partial<Limits> | undefined;
  /** Work for this thread while it waits for the language servers. */
  whileParsing?: () => void;
}

const pathOf = (pair: FilePair) => (pair.head ?? pair.base)?.path ?? '';
const inOrder = (a: string, b: string) => Number(a > b) - Number(a < b);

function describe(pair: DiffedPair, outlines: Outlines, symbols: SymbolSource): Omit<ChangedFile, 'symbols'> {
  const { base, head, hunks } = pair;
  const path = pathOf(pair);
  const content = (head ?? base)?.content ?? 'text';
  // With symbols on one side only, all of them would seem added or removed.
  const failed = [base, head].some((version) => version && outlines.get(version) === null);
  const shown = (version: Version | null): FileVersion | null => {
    if (!version) return null;
    const parsed = content === 'text' && !failed ? outlines.get(version) : null;
    return {
      path: version.path,
      lines: content === 'text' ? version.lines : [],
      symbols: parsed?.symbols ?? [],
      comments: parsed?.comments ?? null,
      facts: parsed?.facts,
    };
  };
  return {
    path,
    status: !base ? 'added' : !head ? 'removed' : base.path === head.path ? 'modified' : 'renamed',
    role: roleOf(path),
    content,
    language: content === 'text' ? symbols.languageOf(path) : null,
    base: shown(base),
    head: shown(head),
    hunks: content === 'text' ? hunks : [],
  };
}

function changedUnseen(
  seen: readonly TreeDifference[],
  base: ReadonlyMap<string, TreeItem>,
  head: ReadonlyMap<string, TreeItem>,
): string[] {
  const known = new Set(seen.map(({ path }) => path));
  return [...head].filter(([path, { id }]) => base.get(path)?.id !== id && !known.has(path)).map(([path]) => path);
}

/** Starts the language servers that the change will need, and gives the paths that differ. */
export async function warmServers(
  repository: Repository,
  range: CommitRange,
  { symbols, exclude = [] }: ReadOptions,
): Promise<TreeDifference[]> {
  const differences = await diffTrees(repository, range, exclude);
  const paths = differences.map(({ path }) => path).filter((path) => !isGeneratedPath(path));
  symbols.warm(repository.name, paths);
  return differences;
}

/** The change, and the head's tree for reading what is outside it. */
export async function readChangeAndTree(
  repository: Repository,
  range: CommitRange,
  options: ReadOptions,
): Promise<{ change: Change; tree: Tree }> {
  const { symbols, exclude = [] } = options;
  const [differences, items] = await Promise.all([
    warmServers(repository, range, options),
    listTree(repository, range.headSha),
  ]);
  // An excluded .gitattributes may have changed unseen, so only then is the base's own tree needed.
  const baseTree = exclude.length > 0 ? await listTree(repository, range.baseSha) : undo(differences, items);
  const declared = await readDeclared(repository, differences, baseTree);
  const outliner = new Outliner(repository.name, symbols);
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  // Which data files are worth parsing is known only once all are read.
  const loaded = await loadFiles(repository, differences, declared, limits, (pair) => {
    if (!isData(pair)) outliner.add(pair);
  });
  for (const pair of worthOutlining(loaded.pairs)) outliner.add(pair);
  const [outlines, pairs] = await Promise.all([
    outliner.outlines(),
    // The servers get their files before these hold up the thread.
    setTimeout(0).then(() => diffFiles(repository.scratch, loaded.pairs)),
    setTimeout(0).then(options.whileParsing),
  ]);
  pairs.sort((a, b) => inOrder(pathOf(a), pathOf(b)));
  const ignored = loaded.ignored.sort();
  const unread = loaded.unread.sort((a, b) => inOrder(a.path, b.path));
  const unreadIds = unread.map(({ path }) => ({ path, id: items.get(path)?.id }));
  const change = {
    baseSha: range.baseSha,
    headSha: range.headSha,
    filesHash: hashFiles(pairs, ignored, unreadIds),
    files: withChangedSymbols(pairs.map((pair) => describe(pair, outlines, symbols))),
    ignored,
    ...(exclude.length > 0 && { excluded: changedUnseen(differences, baseTree, items) }),
    unread,
    degraded: [...outlines.values()].includes(null),
    treePaths: [...items.keys()],
  };
  return { change, tree: openTree(repository, range.headSha, { items, exclude }) };
}

/** What the head adds since the merge base. The result depends on the two commits and the options alone. */
export async function readChange(repository: Repository, range: CommitRange, options: ReadOptions): Promise<Change> {
  return (await readChangeAndTree(repository, range, options)).change;
}
