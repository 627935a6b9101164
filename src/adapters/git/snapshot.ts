import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import type { Repository } from './repository.ts';
import { commitOf } from './resolve-commit.ts';
import { askGit, readGit } from './run/ask-git.ts';
import { sealedEnvironment, withConfig } from './run/environment.ts';
import { makeGitFolder } from './run/git-folder.ts';
import { fieldsOf, type GitPlace, runGit } from './run/spawn-git.ts';

export interface Snapshot {
  /** The same repository, in which `head` can be read too. */
  repository: Repository;
  /** A commit on top of HEAD. The same work gives the same id. */
  head: string;
  /** Deletes the snapshot's temporary objects. */
  dispose(): void;
}

/** The user's settings that say which files count as changed. None of them runs a program. */
async function workTreeSettings(repository: Repository): Promise<Record<string, string>> {
  const wanted = '^core\\.(excludesfile|filemode|symlinks|ignorecase|precomposeunicode)$|^index\\.sparse$';
  const listing = (await askGit(repository, ['config', '-z', '--path', '--get-regexp', wanted])) ?? '';
  const configHome = repository.env.XDG_CONFIG_HOME || join(repository.env.HOME ?? homedir(), '.config');
  const settings = fieldsOf(listing).map((entry) => entry.split('\n'));
  return {
    'core.excludesfile': join(configHome, 'git', 'ignore'),
    ...Object.fromEntries(settings.map(([key, value = 'true']) => [key, value])),
  };
}

/** A repository of our own over the user's files. Filters and hooks live in config, and it has none. */
async function borrowWorkTree(repository: Repository, root: string, folder: string): Promise<GitPlace> {
  const shared = resolve(repository.gitDir, await readGit(repository, ['rev-parse', '--git-common-dir']));
  const excludeFile = join(shared, 'info', 'exclude');
  if (existsSync(excludeFile)) cpSync(excludeFile, join(folder, 'info', 'exclude'), { dereference: true });
  // Git tells recently edited files by comparing their times with the index's own.
  for (const name of readdirSync(repository.gitDir).filter((file) => /^(index$|sharedindex\.)/.test(file)))
    cpSync(join(repository.gitDir, name), join(folder, name), { preserveTimestamps: true, dereference: true });
  mkdirSync(join(folder, 'objects'));
  const settings = await workTreeSettings(repository);
  const env = withConfig(sealedEnvironment(), settings);
  // Git renews the file time of any object that it would write again, so it sees the user's only where it must.
  if (settings['index.sparse'] === 'true')
    env.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(join(shared, 'objects'));
  return { gitDir: root, env: { ...env, GIT_DIR: folder, GIT_WORK_TREE: root } };
}

async function commitWorkTree(place: GitPlace, parent: string): Promise<string> {
  const listing = await runGit(place, ['ls-files', '-z', '--modified', '--others', '--exclude-standard']);
  // Latin-1 carries any bytes of a name through. A trailing slash marks another repository.
  const paths = fieldsOf(listing.toString('latin1')).filter((path) => !path.endsWith('/'));
  // Sorted, a file is removed before the folder that took its name is filled.
  const input = Buffer.from(
    [...new Set(paths)]
      .sort()
      .map((path) => `${path}\0`)
      .join(''),
    'latin1',
  );
  await runGit(place, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
  const tree = await readGit(place, ['write-tree', '--missing-ok']);
  const who = 'pr-agent <pr-agent@localhost> 0 +0000';
  const commit = `tree ${tree}\nparent ${parent}\nauthor ${who}\ncommitter ${who}\n\nUncommitted work\n`;
  return readGit(place, ['hash-object', '-w', '-t', 'commit', '--stdin'], commit);
}

/** Uncommitted work, untracked files included, as a commit that lives in a temporary folder. */
export async function snapshotWorkTree(repository: Repository): Promise<Snapshot> {
  if (repository.root === null)
    throw new InputError(`${repository.name} is a bare repository, so it has no uncommitted work. Name a head commit.`);
  const parent = await commitOf(repository, 'HEAD');
  const folder = mkdtempSync(join(repository.scratch, 'pr-agent-snapshot-'));
  const dispose = () => rmSync(folder, { recursive: true, force: true });
  try {
    makeGitFolder(folder, parent);
    const head = await commitWorkTree(await borrowWorkTree(repository, repository.root, folder), parent);
    const env = { ...repository.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(folder, 'objects')) };
    return { repository: { ...repository, env }, head, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
