import { mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Repository } from '../repository.ts';
import { readGit } from '../run/ask-git.ts';
import { sealedEnvironment, withConfig } from '../run/environment.ts';
import { makeGitFolder } from '../run/git-folder.ts';
import { runGit } from '../run/spawn-git.ts';
import type { TreeItem } from '../run/trees.ts';

/** A file's new content: an object that the repository has, new text, or null to delete it. */
export type Replacement = TreeItem | { mode: string; text: string } | null;

/** Lends a commit that is `parent` with these files replaced, and the repository in which it can be read. */
export type WithScratchCommit = <T>(
  parent: string,
  files: ReadonlyMap<string, Replacement>,
  use: (repository: Repository, sha: string) => Promise<T>,
) => Promise<T>;

const quoted = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

function instruction([path, file]: [string, Replacement]): string {
  if (!file) return `D ${quoted(path)}`;
  if ('id' in file) return `M ${file.mode} ${file.id} ${quoted(path)}`;
  return `M ${file.mode} inline ${quoted(path)}\ndata ${Buffer.byteLength(file.text)}\n${file.text}`;
}

/** The commits are written to a temporary folder, so the repository stays as it is. */
export async function scratchCommitsOver(repository: Repository): Promise<WithScratchCommit> {
  const objects = resolve(repository.gitDir, await readGit(repository, ['rev-parse', '--git-path', 'objects']));
  // Unpacking would renew the file times of the repository's own objects.
  const sealed = withConfig(sealedEnvironment(), { 'fastimport.unpackLimit': '0', 'core.fsync': 'none' });
  return async (parent, files, use) => {
    const folder = mkdtempSync(join(repository.scratch, 'pr-agent-trace-'));
    try {
      makeGitFolder(folder, parent);
      mkdirSync(join(folder, 'objects', 'pack'), { recursive: true });
      const header = [
        'commit refs/heads/scratch',
        'mark :1',
        'committer pr-agent <> 0 +0000',
        'data 0',
        `from ${parent}`,
      ];
      // Deletions go first, since a file may take the name of a folder.
      const changes = [...files].sort(([, a], [, b]) => Number(Boolean(a)) - Number(Boolean(b))).map(instruction);
      const input = [...header, ...changes, '', 'get-mark :1', ''].join('\n');
      const env = { ...sealed, GIT_DIR: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
      const sha = await runGit({ gitDir: folder, env }, ['fast-import', '--quiet'], { input });
      const alternate = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(folder, 'objects')) };
      return await use({ ...repository, env: { ...repository.env, ...alternate } }, sha.toString().trim());
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}
