import type { PullFiles } from '../../domain/tracker.ts';
import type { CommitRange, Repository } from './repository.ts';
import { diffTrees, listTree, type TreeDifference, type TreeItem, undo } from './run/trees.ts';
import { openTree } from './tree.ts';

/** Lends the repository for one step. In the service, the first loan fetches the commits. */
type Lend = <T>(use: (repository: Repository) => Promise<T>) => Promise<T>;

/** The files of a change's two commits. Git is asked nothing until they are needed, nor what is `known`. */
export function pullFilesIn(
  lend: Lend,
  range: CommitRange,
  specPatterns: readonly string[],
  known: { differences?: TreeDifference[]; head?: ReadonlyMap<string, TreeItem> } = {},
): PullFiles {
  async function readTrees(repository: Repository) {
    const [differences, head] = await Promise.all([
      known.differences ?? diffTrees(repository, range, []),
      known.head ?? listTree(repository, range.headSha),
    ]);
    return { differences, head, base: undo(differences, head) };
  }
  let reading: ReturnType<typeof readTrees> | undefined;
  const trees = () => {
    reading ??= lend(readTrees);
    return reading;
  };
  return {
    specPatterns,
    changed: async () => (known.differences ?? (await trees()).differences).map(({ path }) => path),
    topLevel: async () => [...new Set([...(await trees()).head.keys()].map((path) => path.split('/')[0] ?? ''))],
    async list() {
      const { base, head } = await trees();
      return { base: [...base.keys()], head: [...head.keys()] };
    },
    async read(paths, side) {
      const items = (await trees())[side];
      return lend((repository) => openTree(repository, range[`${side}Sha`], { items, exclude: [] }).read(paths));
    },
  };
}
