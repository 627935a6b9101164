import { createHash } from 'node:crypto';
import type { CommitRange, Repository, TreeItem } from '../repository.ts';
import { fieldsOf, runGit } from './spawn-git.ts';

export type { TreeItem };

/** A path whose item differs between two commits. */
export interface TreeDifference {
  path: string;
  base: TreeItem | null;
  head: TreeItem | null;
}

export const SYMLINK = '120000';
export const SUBMODULE = '160000';

/** Git knows the empty tree without storing it. Its id depends on the repository's hash, which a commit's id shows. */
export const emptyTreeFor = (commit: string): string =>
  createHash(commit.length > 40 ? 'sha256' : 'sha1')
    .update('tree 0\0')
    .digest('hex');

export function isFile(item: TreeItem | null | undefined): item is TreeItem {
  return item?.mode.startsWith('100') ?? false;
}

function itemsIn(listing: Buffer): Map<string, TreeItem> {
  const items = new Map<string, TreeItem>();
  for (const line of fieldsOf(listing)) {
    const tab = line.indexOf('\t');
    const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
    items.set(line.slice(tab + 1), { mode, id });
  }
  return items;
}

const LIST = ['ls-tree', '-rz', '--full-tree'];

/** Every path of the commit with this id. Reads no blob. */
export async function listTree(repository: Repository, sha: string): Promise<ReadonlyMap<string, TreeItem>> {
  const items = repository.listings?.get(sha) ?? itemsIn(await runGit(repository, [...LIST, sha, '--']));
  repository.listings?.set(sha, items);
  return items;
}

/** The one file at a path, or all that are in one folder. */
export async function listPath(repository: Repository, ref: string, path: string): Promise<Map<string, TreeItem>> {
  return itemsIn(await runGit(repository, [...LIST, ref, '--', `:(literal)${path}`]));
}

/** Reads no blob, so it pairs no renames. */
export async function diffTrees(
  repository: Repository,
  { baseSha, headSha }: CommitRange,
  exclude: readonly string[],
): Promise<TreeDifference[]> {
  const globs = exclude.map((glob) => glob.replace(/^(:\(glob\))?(\.?\/)?/, '')).filter(Boolean);
  const args = ['diff-tree', '-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];
  const pathspecs = globs.map((glob) => `:(top,glob,exclude)${glob}`);
  const fields = fieldsOf(await runGit(repository, [...args, baseSha, headSha, '--', ...pathspecs]));
  const item = (mode = '', id = '') => (Number(mode) === 0 ? null : { mode, id });
  const differences: TreeDifference[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [baseMode, headMode, baseId, headId] = (fields[at] ?? '').slice(1).split(' ');
    differences.push({ path: fields[at + 1] ?? '', base: item(baseMode, baseId), head: item(headMode, headId) });
  }
  return differences;
}

/** The base's tree, from the head's and all their differences. */
export function undo(
  differences: readonly TreeDifference[],
  head: ReadonlyMap<string, TreeItem>,
): Map<string, TreeItem> {
  const tree = new Map(head);
  for (const { path, base } of differences) {
    if (base) tree.set(path, base);
    else tree.delete(path);
  }
  return tree;
}
