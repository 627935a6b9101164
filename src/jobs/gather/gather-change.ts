import { joinLines } from '../../adapters/git/files/decode-source.ts';
import { type ReadOptions, readChangeAndTree } from '../../adapters/git/read-change.ts';
import type { CommitRange, Repository } from '../../adapters/git/repository.ts';
import { searchesFor } from '../../analysis/code/wanted-files.ts';
import type { Change, RelatedFile } from '../../domain/change.ts';
import { ServiceError } from '../../domain/errors.ts';
import type { SymbolSource } from '../../domain/symbol.ts';
import type { Tree, TreeFile } from '../../domain/tree.ts';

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

async function withRelatedFiles(change: Change, { repository, tree, symbols }: Sources): Promise<Change> {
  let { degraded } = change;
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

  const related: RelatedFile[] = [];
  const asked = new Set<string>();
  for (let round = 0; round < MAX_ROUNDS && related.length < MAX_FILES; round++) {
    const searches = searchesFor({ ...change, related }).filter(({ word, paths }) => {
      const key = `${word} ${paths[0]}`;
      return !asked.has(key) && asked.add(key);
    });
    if (searches.length === 0) break;
    const found = new Set((await tree.search(searches)).flat());
    if (found.size === 0) break;
    related.push(...(await Promise.all([...found].slice(0, MAX_FILES - related.length).map(parsed))));
  }
  return { ...change, related, degraded };
}

/** A change with the files outside it that analysis asks for. */
export async function gatherChange(repository: Repository, range: CommitRange, options: ReadOptions): Promise<Change> {
  const { change, tree } = await readChangeAndTree(repository, range, options);
  return withRelatedFiles(change, { repository: repository.name, tree, symbols: options.symbols });
}
