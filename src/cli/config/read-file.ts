import { readFileSync, statSync } from 'node:fs';
import { decodeText } from '../../domain/decode-text.ts';
import { InputError } from '../../domain/errors.ts';

const MAX_BYTES = 10 * 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  ENOTDIR: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission is denied. Make it readable',
};

/** Reads a file that the user named. `what` says which, as in "the ticket file". */
export function readTextFile(path: string, what: string): string {
  let bytes: Buffer | null;
  try {
    bytes = statSync(path).size > MAX_BYTES ? null : readFileSync(path);
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? 'unknown error';
    throw new InputError(`Cannot read ${what} ${path}: ${CAUSES[code] ?? `${code}. Check the path`}.`);
  }
  if (!bytes) throw new InputError(`Cannot read ${what} ${path}: it is over 10 MB. Check that it is the right file.`);
  return decodeText(bytes, path);
}
