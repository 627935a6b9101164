import { createHash } from 'node:crypto';
import type { CommitRange, Repository } from '../repository.ts';
import { readGit } from './ask-git.ts';
import { fieldsOf, runGit } from './spawn-git.ts';

export interface TreeItem {
  mode: string;
  id: string;
}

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

/** Every path of a commit, or just the file or folder asked for. Reads no blob. */
export async function listTree(repository: Repository, commit: string, only?: string): Promise<Map<string, TreeItem>> {
  const paths = only === undefined ? [] : [`:(literal)${only}`];
  const items = new Map<string, TreeItem>();
  // Asked for one path, git often prints nothing.
  const run = only === undefined ? readGit : runGit;
  for (const line of fieldsOf(await run(repository, ['ls-tree', '-rz', '--full-tree', commit, '--', ...paths]))) {
    const tab = line.indexOf('\t');
    const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
    items.set(line.slice(tab + 1), { mode, id });
  }
  return items;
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
  const fields = fieldsOf(await readGit(repository, [...args, baseSha, headSha, '--', ...pathspecs]));
  const item = (mode = '', id = '') => (Number(mode) === 0 ? null : { mode, id });
  const differences: TreeDifference[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [baseMode, headMode, baseId, headId] = (fields[at] ?? '').slice(1).split(' ');
    differences.push({ path: fields[at + 1] ?? '', base: item(baseMode, baseId), head: item(headMode, headId) });
  }
  return differences;
}

/** The base's tree, from the head's and all their differences. */
export function undo(differences: readonly TreeDifference[], head: Map<string, TreeItem>): Map<string, TreeItem> {
  const tree = new Map(head);
  for (const { path, base } of differences) {
    if (base) tree.set(path, base);
    else tree.delete(path);
  }
  return tree;
}
