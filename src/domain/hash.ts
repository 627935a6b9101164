import { createHash } from 'node:crypto';

/** Hashes plain data. The order of an object's keys counts. */
export function hashOf(value: unknown, algorithm = 'sha256'): string {
  return createHash(algorithm).update(JSON.stringify(value)).digest('hex');
}

/** Enough to tell versions of one thing apart. */
export function shortHashOf(value: unknown): string {
  return hashOf(value).slice(0, 12);
}
