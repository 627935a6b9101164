import { InputError } from '../domain/errors.ts';

export const MAX_FILE_BYTES = 10 * 1024 * 1024;

export const tooLarge = (path: string) =>
  new InputError(`${path} is too large: the limit is 10 MB. Name a smaller file.`);

/** Deeper symbols are left out, and their lines belong to the ancestor at this depth. */
export const MAX_DEPTH = 64;

export const MAX_NAME = 300;
export const MAX_DETAIL = 400;
export const MAX_DOCSTRING = 4000;

export function cutToLength(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function asShortLine(text: string, length: number): string {
  return cutToLength(
    text
      .slice(0, length * 8)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}
