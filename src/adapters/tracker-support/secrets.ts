import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { InputError } from '../../domain/errors.ts';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Compares digests, so that the time tells nothing of the content or its length. */
export function isSameSecret(given: unknown, expected: string): boolean {
  return typeof given === 'string' && timingSafeEqual(digest(given), digest(expected));
}

export const hmacOf = (body: Buffer, secret: string): string => createHmac('sha256', secret).update(body).digest('hex');

/** A token goes into a header, where anything else would fail with an error that quotes it. */
export function requireTokenShape(token: string, variable: string): void {
  if (!/^[!-~]+$/.test(token))
    throw new InputError(`${variable} is empty or holds spaces or special characters. Copy the token again.`);
}
