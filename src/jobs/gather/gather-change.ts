import { joinLines } from '../../adapters/git/files/decode-source.ts';
import { type ReadOptions, readChangeAndTree } from '../../adapters/git/read-change.ts';
import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { searchesFor } from '../../analysis/code/wanted-files.ts';
import type { Change, RelatedFile } from '../../domain/change.ts';
import { ServiceError } from '../../domain/errors.ts';
import type { SymbolSource } from '../../domain/symbol.ts';
import type { Tree, TreeFile, TreeSearch } from '../../domain/tree.ts';

/** A constant may be defined by another, in a third file. Each round may cost one fetch. */
const MAX_ROUNDS = 3;
const MAX_FILES = 60;
/** Past this many characters, files are given as text alone. Parsing is most of the cost. */
const MAX_PARSED = 200_000;

interface Sources {
  repository: string;
  tree: Tree;
  symbols: Pick<SymbolSource, 'languageOf' | 'outline'>;
}

/** The change with the files that the searches find, or the same change if they find none that it lacks. */
export type ReadRelated = (change: Change, searches: readonly TreeSearch[]) => Promise<Change>;

/** Each reader has its own limits on how much it reads and parses. */
function relatedReader({ repository, tree, symbols }: Sources): ReadRelated {
  let degraded = false;
  let filesLeft = MAX_FILES;
  let allowance = MAX_PARSED;

  async function parsed(file: TreeFile): Promise<RelatedFile> {
    const plain = { ...file, symbols: [], comments: null };
    const text = joinLines(file.lines);
    if (file.role === 'docs' || text.length > allowance || !symbols.languageOf(file.path)) return plain;
    allowance -= text.length;
    try {
      const outline = await symbols.outline({ repository, path: file.path, text });
      return { ...file, symbols: outline.symbols, comments: outline.comments, facts: outline.facts };
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      degraded = true;
      return plain;
    }
  }

  return async (change, searches) => {
    if (searches.length === 0 || filesLeft === 0) return change;
    const found = [...new Set((await tree.search(searches)).flat())].slice(0, filesLeft);
    if (found.length === 0) return change;
    filesLeft -= found.length;
    const related = [...(change.related ?? []), ...(await Promise.all(found.map(parsed)))];
    return { ...change, related, degraded: change.degraded || degraded };
  };
}

async function withRelatedFiles(start: Change, readRelated: ReadRelated): Promise<Change> {
  let change: Change = { ...start, related: [] };
  const asked = new Set<string>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const searches = searchesFor(change).filter(({ word, paths }) => {
      const key = `${word} ${paths[0]}`;
      return !asked.has(key) && asked.add(key);
    });
    const more = await readRelated(change, searches);
    if (more === change) break;
    change = more;
  }
  return change;
}

/** A change with the files outside it that analysis asks for, and the means to read more of them. */
export async function gatherChange(
  repository: Repository,
  range: CommitRange,
  options: ReadOptions,
): Promise<{ change: Change; tree: Tree; readRelated: ReadRelated }> {
  const { change, tree } = await readChangeAndTree(repository, range, options);
  const sources = { repository: repository.name, tree, symbols: options.symbols };
  return { change: await withRelatedFiles(change, relatedReader(sources)), tree, readRelated: relatedReader(sources) };
}
