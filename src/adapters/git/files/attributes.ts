import type { Repository } from '../repository.ts';
import { streamBlobs } from '../run/blobs.ts';
import { isFile, type TreeDifference, type TreeItem } from '../run/trees.ts';
import { matchesGlob } from './glob.ts';

interface Rule {
  folder: string;
  glob: string;
  attribute: string;
  value: boolean;
}

/** Whether the repository calls a path generated or vendored, or says that it is not. Null where it is silent. */
export type Declared = (path: string) => boolean | null;

const FILE = '.gitattributes';
const MAX_BYTES = 100_000;

function parseRules(folder: string, text: string): Rule[] {
  return text.split('\n').flatMap((line) => {
    const [, quoted, bare, rest = ''] = /^(?:"([^"]*)"|([^\s#]\S*))\s(.*)/.exec(line.trim()) ?? [];
    const pattern = quoted ?? bare;
    if (!pattern) return [];
    const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
    return rest.split(/\s+/).flatMap((word) => {
      const [, unset, attribute, value] = /^([-!]?)linguist-(generated|vendored)(?:=(\w+))?$/.exec(word) ?? [];
      return attribute ? [{ folder, glob, attribute, value: !unset && value !== 'false' }] : [];
    });
  });
}

function foldersAbove(differences: readonly TreeDifference[]): string[] {
  const folders = new Set(['']);
  for (const { path } of differences)
    for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) folders.add(path.slice(0, at + 1));
  return [...folders].sort((a, b) => a.length - b.length);
}

/** Reads the merge base's attributes, so that a pull request cannot hide its own files. */
export async function readDeclared(
  repository: Repository,
  differences: readonly TreeDifference[],
  baseTree: ReadonlyMap<string, TreeItem>,
): Promise<Declared> {
  const folders = foldersAbove(differences).filter((folder) => isFile(baseTree.get(folder + FILE)));
  const ids = folders.map((folder) => baseTree.get(folder + FILE)?.id ?? '');
  const files: Rule[][] = [];
  for await (const { bytes } of streamBlobs(repository, ids, MAX_BYTES))
    files.push(parseRules(folders[files.length] ?? '', bytes.toString()));
  const rules = files.flat();
  return (path) => {
    const values = new Map<string, boolean>();
    for (const { folder, glob, attribute, value } of rules)
      if (path.startsWith(folder) && matchesGlob(glob, path.slice(folder.length))) values.set(attribute, value);
    return values.size === 0 ? null : [...values.values()].includes(true);
  };
}
