import type { Tree, TreeFile, TreeSearch } from '../../domain/tree.ts';
import { decodeSource, isBinaryExtension } from './files/decode-source.ts';
import { isGeneratedPath, isGeneratedText } from './files/generated.ts';
import { extensionOf, roleOf } from './files/role.ts';
import type { Repository } from './repository.ts';
import { streamHeldBlobs } from './run/blobs.ts';
import { diffTrees, emptyTreeFor, isFile, type TreeItem } from './run/trees.ts';

const MAX_FILE_BYTES = 500_000;

/** The most files that one call reads. The rest count as absent. */
const MAX_FILES = 400;

export interface TreeOptions {
  /** Every path of the commit. */
  items: ReadonlyMap<string, TreeItem>;
  /** Git `:(glob)` patterns, from the top of the repository. */
  exclude: readonly string[];
}

function wholeWord(word: string): RegExp {
  const parts = word.split(/[-_.]|(?<=[a-z])(?=[A-Z])/).map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`(?<![a-z\\d])${parts.join('[-_.]?')}(?![a-z\\d])`, 'i');
}

export function openTree(repository: Repository, commit: string, { items, exclude }: TreeOptions): Tree {
  let included: Promise<Set<string>> | undefined;

  /** Git applies the patterns, so that they mean here what they mean for the change. */
  async function withoutExcluded(paths: string[]): Promise<string[]> {
    if (exclude.length === 0 || paths.length === 0) return paths;
    included ??= diffTrees(repository, { baseSha: emptyTreeFor(commit), headSha: commit }, exclude).then(
      (all) => new Set(all.map(({ path }) => path)),
    );
    const allowed = await included;
    return paths.filter((path) => allowed.has(path));
  }

  async function* stream(asked: readonly string[]): AsyncGenerator<TreeFile> {
    const sources = [...new Set(asked)].filter(
      (path) => isFile(items.get(path)) && !isGeneratedPath(path) && !isBinaryExtension(extensionOf(path)),
    );
    const paths = (await withoutExcluded(sources)).slice(0, MAX_FILES);
    const ids = paths.map((path) => items.get(path)?.id ?? '');
    for await (const blob of streamHeldBlobs(repository, ids, MAX_FILE_BYTES)) {
      const path = paths.shift() ?? '';
      const lines = blob && blob.size <= MAX_FILE_BYTES && decodeSource(blob.bytes);
      if (lines && !isGeneratedText(path, lines)) yield { path, role: roleOf(path), lines };
    }
  }

  return {
    async read(paths) {
      const files: TreeFile[] = [];
      for await (const file of stream(paths)) files.push(file);
      return files;
    },
    async search(searches: readonly TreeSearch[]) {
      const open = searches.map((search) => {
        return { ...search, within: new Set(search.paths), pattern: wholeWord(search.word), found: [] as TreeFile[] };
      });
      for await (const file of stream(searches.flatMap(({ paths }) => paths))) {
        const text = file.lines.join('\n');
        for (const { within, pattern, found, most } of open)
          if (found.length < most && within.has(file.path) && pattern.test(text)) found.push(file);
      }
      return open.map(({ found }) => found);
    },
  };
}
