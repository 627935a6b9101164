import { constants } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import { MAX_FILE_BYTES, tooLarge } from '../../symbols/limits.ts';
import type { Repository } from '../git/repository.ts';
import { commitOf } from '../git/resolve-commit.ts';
import { streamBlobs } from '../git/run/blobs.ts';
import { isFile, listPath } from '../git/run/trees.ts';
import type { Workspace } from './workspace.ts';

export interface SourceFile {
  /** From the top of the repository, with forward slashes. */
  path: string;
  bytes: Buffer;
}

/** A path from the top of a folder, or null if it lies outside. */
export function inside(top: string, absolute: string): string | null {
  const path = relative(top, absolute);
  return isAbsolute(path) || path.split(sep)[0] === '..' ? null : path.split(sep).join('/');
}

async function fromWorkTree(root: string, path: string): Promise<Buffer> {
  try {
    const real = await realpath(resolve(root, path));
    if (inside(root, real) === null)
      throw new InputError(`${path} is a link to a place outside the repository. Give a file within ${root}.`);
    // Opening a named pipe would otherwise wait for ever.
    const file = await open(real, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    try {
      const stats = await file.stat();
      if (!stats.isFile()) throw new InputError(`${path || '.'} is not a file. Name the files themselves.`);
      if (stats.size > MAX_FILE_BYTES) throw tooLarge(path);
      return await file.readFile();
    } finally {
      await file.close();
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new InputError(`${path} does not exist in ${root}. Check the path.`);
    throw code ? new InputError(`${path} cannot be read (${code}). Check the path and its permissions.`) : error;
  }
}

async function fromCommit(repository: Repository, ref: string, path: string): Promise<Buffer> {
  const item = (await listPath(repository, await commitOf(repository, ref), path)).get(path);
  if (item && !isFile(item))
    throw new InputError(`${path} is a symbolic link or a submodule at ${ref}. Name a regular file.`);
  for await (const { size, bytes } of streamBlobs(repository, item ? [item.id] : [], MAX_FILE_BYTES)) {
    if (size > MAX_FILE_BYTES) throw tooLarge(path);
    return bytes;
  }
  throw new InputError(`${path || '.'} is not a file at ${ref}. Check the path, or name another ref.`);
}

/** A file of the work tree, or of a ref. The path is absolute, or starts at the top of the repository. */
export async function readSource(workspace: Workspace, given: string, ref?: string): Promise<SourceFile> {
  if (given === '' || given.includes('\0'))
    throw new InputError(`${JSON.stringify(given)} is not a path. Name a file.`);
  const { name: top, root } = workspace;
  const absolute = resolve(top, given);
  // The repository itself may have been reached through a link.
  const path = inside(top, absolute) ?? inside(top, await realpath(absolute).catch(() => absolute));
  if (path === null) throw new InputError(`${given} is outside the repository. Give a path within ${top}.`);
  const bytes =
    root !== null && ref === undefined
      ? fromWorkTree(root, path)
      : fromCommit(workspace.repository(), ref ?? 'HEAD', path);
  return { path, bytes: await bytes };
}
