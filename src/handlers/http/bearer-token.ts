import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Compares digests, so that the time taken tells nothing about the token. */
export function hasBearerToken(request: IncomingMessage, token: string): boolean {
  return timingSafeEqual(digest(request.headers.authorization?.match(/^Bearer (.+)$/i)?.[1] ?? ''), digest(token));
}
