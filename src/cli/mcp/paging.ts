import { createHash } from 'node:crypto';
import { InputError } from '../../domain/errors.ts';

/** Characters of JSON: about 12,000 tokens, which every common client accepts from a tool. */
export const PAGE_SIZE = 40_000;

export interface Page<T> {
  items: T[];
  next_cursor: string | null;
}

export interface Weighed<T> {
  item: T;
  size: number;
  /** The size of this item and of those that should stay on its page. Default: `size`. */
  groupSize?: number;
}

/** A cursor holds a digest of the whole list, so that pages of two different lists are never joined. */
export function pageOf<T>(entries: Weighed<T>[], digestOf: unknown, cursor: string | undefined): Page<T> {
  const digest = createHash('sha256').update(JSON.stringify(digestOf)).digest('hex').slice(0, 16);
  const [, given = digest, offset = '0'] = cursor?.match(/^([0-9a-f]{16})\.(\d{1,9})$/) ?? (cursor ? ['', ''] : []);
  const start = Number(offset);
  if (given !== digest || (cursor && start >= entries.length)) {
    throw new InputError(
      'The cursor is not valid for this result, which may have changed. Call again without a cursor.',
    );
  }
  const items: T[] = [];
  let room = PAGE_SIZE;
  for (const { item, size, groupSize = size } of entries.slice(start)) {
    if (items.length > 0 && (groupSize <= PAGE_SIZE ? groupSize : size) > room) break;
    items.push(item);
    room -= size;
  }
  const end = start + items.length;
  return { items, next_cursor: end < entries.length ? `${digest}.${end}` : null };
}
